// A meter's energy can be divided in several ways. Channels of one way add up, but two ways measure the same energy.

const WAYS = {
  allDay: /^(anytime|allday|allusage|general(supply)?|(single|flat|standard)(rate)?|usage|consumption|energy|supply)$/,
  timeOfUse: /^((super)?(off|mid)?peak|shoulder)$/,
  dayAndNight: /^(day|night)$/,
  highAndLow: /^(ht|nt|hp|hc|heures(pleines|creuses)|hochtarif|niedertarif)$/,
  register: /^e\d$/,
  carriage: /^(network|delivery|distribution|transmission)(usage|charges?|energy)?$/,
};

export type Way = keyof typeof WAYS;
const NAMES = Object.keys(WAYS) as Way[];

/** For a channel's key. Any other name, such as a controlled load, is taken for a circuit of its own. */
export const wayOf = (channel: string): Way | undefined => NAMES.find((way) => WAYS[way].test(channel));

export const waysOtherThan = (own: Way): Way[] => NAMES.filter((way) => way !== own);
