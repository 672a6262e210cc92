// Words that say a bill's energy is not simply what its meter measured and its customer bought.
import { terms } from './terms.ts';

export const UNMETERED = terms(
  'unmetered, un metered, non metered',
  'sans comptage, sans compteur',
  'sin contador, sin medidor',
  'pauschalanlage*, ungemessen*, ohne zahler',
  'onbemeten, onbemeterd*',
  'senza misuratore',
  'sem medicao',
);
export const APPORTIONED = terms(
  'your share, your portion, tenant share, tenant s share, apportion*, less sub meter*, less submeter*',
  'quote part, votre part',
  'su parte, cuota de participacion',
  'ihr anteil, mieteranteil, abzuglich unterzahler',
  'uw aandeel',
  'quota di competenza, millesimi',
  'rateio',
);
/** On the row of a meter's readings. On a charge line, "generation" is what a power station does. */
export const GENERATED = terms(
  'production, generation, generated, produced, pv, solar',
  'produccion, generacion',
  '*erzeugung*',
  'opwek*, productie',
  'produzione, prodotta',
  'producao, geracao',
);
export const SOLD = terms(
  'self billing, self billed, export mpan, power purchase statement, recipient created tax invoice',
  'autofacturation, obligation d achat',
  'autofactura',
  'erzeugungsanlage, einspeiseabrechnung, einspeisevergutung, eeg vergutung, vergutung nach eeg',
  'terugleververgoeding',
  'ritiro dedicato',
);
