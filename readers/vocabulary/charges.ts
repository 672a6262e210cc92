// Lines that are priced by the energy or the fuel, and supply none.
import { terms } from './terms.ts';

export const CARBON_CHARGE = terms(
  'co2 pric*, co2 cost*, co2 tax*, co2 levy, co2 charge*, co2 offset*, co2 comp*, co2 surcharge, carbon pric*, carbon tax*, carbon levy, carbon charge*, carbon offset*',
  'taxe co2, taxe carbone',
  'co2 *preis*, co2 kosten*, co2 abgabe, co2 steuer, co2 aufschlag, co2 zuschlag, co2 komp*, emissionspreis, behg',
  'co2 heffing, co2 toeslag',
  'co2 avgift, co2 afgift, co2 skatt',
);

export const CERTIFICATE = terms(
  'guarantee* of origin, certificate*, rego, regos, rec, recs, lgc, lgcs, stc, stcs',
  'garantie* d origine, certificat*',
  'garantia* de origen',
  'herkunftsnachweis*, *zertifikat*',
  'garantie* van oorsprong, gvo, *certifica*',
  'garanzi* di origine, garanzi* d origine',
  '*sertifikat*, *certifikat*, opprinnelsesgaranti*, ursprungsgaranti*',
);
