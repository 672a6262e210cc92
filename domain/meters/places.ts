// Countries, and the states and grids of those whose electricity factor differs by place.

/** ISO 3166-1, and XK for Kosovo. */
export const COUNTRIES: readonly string[] = `
AD AE AF AG AI AL AM AO AQ AR AS AT AU AW AX AZ BA BB BD BE BF BG BH BI BJ BL BM BN BO BQ BR BS BT BV BW BY BZ CA CC CD
CF CG CH CI CK CL CM CN CO CR CU CV CW CX CY CZ DE DJ DK DM DO DZ EC EE EG EH ER ES ET FI FJ FK FM FO FR GA GB GD GE GF
GG GH GI GL GM GN GP GQ GR GS GT GU GW GY HK HM HN HR HT HU ID IE IL IM IN IO IQ IR IS IT JE JM JO JP KE KG KH KI KM KN
KP KR KW KY KZ LA LB LC LI LK LR LS LT LU LV LY MA MC MD ME MF MG MH MK ML MM MN MO MP MQ MR MS MT MU MV MW MX MY MZ NA
NC NE NF NG NI NL NO NP NR NU NZ OM PA PE PF PG PH PK PL PM PN PR PS PT PW PY QA RE RO RS RU RW SA SB SC SD SE SG SH SI
SJ SK SL SM SN SO SR SS ST SV SX SY SZ TC TD TF TG TH TJ TK TL TM TN TO TR TT TV TW TZ UA UG UM US UY UZ VA VC VE VG VI
VN VU WF WS XK YE YT ZA ZM ZW`
  .trim()
  .split(/\s+/);

const NAMES = new Intl.DisplayNames('en-GB', { type: 'region' });
export const countryName = (code: string): string => NAMES.of(code) ?? code;

/** Grids that a state's name does not settle, with where each lies. Those of the US are EPA's eGRID subregions. */
export const GRIDS: Readonly<Record<string, string>> = {
  'AU-WA-SWIS': 'Perth and the south-west',
  'AU-WA-NWIS': 'the Pilbara',
  'AU-NT-DKIS': 'Darwin and Katherine',
  'US-AKGD': 'the Railbelt, from Anchorage to Fairbanks',
  'US-AKMS': 'the rest of Alaska',
  'US-AZNM': 'the Southwest',
  'US-CAMX': 'most of California',
  'US-ERCT': 'most of Texas',
  'US-FRCC': 'the Florida peninsula',
  'US-HIMS': 'Hawaii outside Oahu',
  'US-HIOA': 'Oahu',
  'US-MROE': 'eastern Wisconsin',
  'US-MROW': 'the upper Midwest',
  'US-NEWE': 'New England',
  'US-NWPP': 'the Northwest',
  'US-NYCW': 'New York City and Westchester',
  'US-NYLI': 'Long Island',
  'US-NYUP': 'upstate New York',
  'US-PRMS': 'Puerto Rico',
  'US-RFCE': 'the mid-Atlantic, with Philadelphia',
  'US-RFCM': 'most of Michigan',
  'US-RFCW': 'the Ohio valley, with Pittsburgh and Chicago',
  'US-RMPA': 'the Rockies',
  'US-SPNO': 'Kansas and western Missouri',
  'US-SPSO': 'Oklahoma and its neighbours',
  'US-SRMV': 'the lower Mississippi valley',
  'US-SRMW': 'southern Illinois and eastern Missouri',
  'US-SRSO': 'most of Georgia and Alabama',
  'US-SRTV': 'the Tennessee valley',
  'US-SRVC': 'Virginia and the Carolinas',
};

export interface State {
  /** Such as `US-PA`. */
  code: string;
  name: string;
  /** Those that serve it. None where the state is a grid itself. */
  grids: string[];
}

const statesOf = (country: string, written: string): State[] =>
  written.split(/,\s*/).map((state) => {
    const [, letters, name = '', grids] = /^(\w+) ([^:]+)(?:: (.+))?$/.exec(state.trim()) ?? [];
    return { code: `${country}-${letters}`, name, grids: grids?.split(' ').map((grid) => `${country}-${grid}`) ?? [] };
  });

export const STATES: Readonly<Record<string, readonly State[]>> = {
  AU: statesOf(
    'AU',
    `ACT Australian Capital Territory, NSW New South Wales, NT Northern Territory: NT-DKIS, QLD Queensland,
    SA South Australia, TAS Tasmania, VIC Victoria, WA Western Australia: WA-SWIS WA-NWIS`,
  ),
  CA: statesOf(
    'CA',
    `AB Alberta, BC British Columbia, MB Manitoba, NB New Brunswick, NL Newfoundland and Labrador,
    NT Northwest Territories, NS Nova Scotia, NU Nunavut, ON Ontario, PE Prince Edward Island, QC Quebec,
    SK Saskatchewan, YT Yukon`,
  ),
  US: statesOf(
    'US',
    `AL Alabama: SRSO SRTV, AK Alaska: AKGD AKMS, AZ Arizona: AZNM NWPP, AR Arkansas: SRMV SPSO,
    CA California: CAMX NWPP AZNM, CO Colorado: RMPA SPNO, CT Connecticut: NEWE, DE Delaware: RFCE,
    DC District of Columbia: RFCE, FL Florida: FRCC SRSO, GA Georgia: SRSO SRTV, HI Hawaii: HIOA HIMS, ID Idaho: NWPP,
    IL Illinois: RFCW SRMW MROW, IN Indiana: RFCW, IA Iowa: MROW SRMW, KS Kansas: SPNO SPSO, KY Kentucky: SRTV RFCW,
    LA Louisiana: SRMV SPSO, ME Maine: NEWE, MD Maryland: RFCE RFCW, MA Massachusetts: NEWE,
    MI Michigan: RFCM RFCW MROE, MN Minnesota: MROW, MS Mississippi: SRMV SRTV SRSO, MO Missouri: SRMW SPNO SPSO,
    MT Montana: NWPP MROW, NE Nebraska: MROW RMPA, NV Nevada: NWPP AZNM, NH New Hampshire: NEWE, NJ New Jersey: RFCE,
    NM New Mexico: AZNM SPSO, NY New York: NYUP NYCW NYLI, NC North Carolina: SRVC SRTV, ND North Dakota: MROW,
    OH Ohio: RFCW, OK Oklahoma: SPSO SRMW, OR Oregon: NWPP, PA Pennsylvania: RFCE RFCW, PR Puerto Rico: PRMS,
    RI Rhode Island: NEWE, SC South Carolina: SRVC, SD South Dakota: MROW RMPA, TN Tennessee: SRTV RFCW,
    TX Texas: ERCT SPSO SRMV AZNM, UT Utah: NWPP, VT Vermont: NEWE, VA Virginia: SRVC RFCW RFCE, WA Washington: NWPP,
    WV West Virginia: RFCW, WI Wisconsin: MROE RFCW MROW, WY Wyoming: NWPP RMPA`,
  ),
};
