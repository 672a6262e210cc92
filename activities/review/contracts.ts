import { addContractEvent, addControlTotal, contractHistory, documentsUnder } from '../../db/contracts.ts';
import type { Tx } from '../../db/database.ts';
import { unreadDocuments } from '../../db/documents.ts';
import { mark, queueRereading } from '../../db/work.ts';
import type { Contract, ContractVersion } from '../../domain/contracts/contract.ts';
import type { ContractDraft } from '../../domain/contracts/export-file.ts';
import type { ContractHistory } from '../../domain/contracts/history.ts';
import { requireAllSites } from '../../domain/shared/access.ts';
import { hashOf } from '../../domain/shared/hash.ts';
import { Refusal } from '../../domain/shared/refusal.ts';
import { conversionOf } from '../../domain/shared/units.ts';
import { validated } from '../../domain/shared/validation.ts';
import { corrected, correctionSchema } from '../../readers/tables/contracts/correction.ts';
import { withReadyMade } from '../../readers/tables/contracts/ready-made.ts';
import type { Handler, LayoutKind } from '../handler.ts';

const currentOf = (history: ContractHistory, id: string): ContractVersion | undefined =>
  withReadyMade(history.current).find(({ contract }) => contract.id === id);

const isSame = (a: Contract | undefined, b: Contract): boolean => a !== undefined && hashOf(a) === hashOf(b);

/** Held and failed tables, which any change to the contracts may settle. */
const waitingTables = async (tx: Tx): Promise<string[]> =>
  (await unreadDocuments(tx))
    .filter(({ reading }) => /^(table|proposal|contract)\b/.test(reading.reader))
    .map(({ sha256 }) => sha256);

const addContract: Handler<'add-contract'> = async (tx, { contract, reread }, { requestId, by, at }) => {
  const { id } = contract;
  const history = await contractHistory(tx);
  const last = currentOf(history, id);
  if (last && isSame(last.contract, contract) && !reread) return { id, version: last.version, reread: 0 };
  const version = history.nextVersion(id);
  await addContractEvent(tx, { id, version, contract, backdated: reread, by, at });
  const past = reread ? (await documentsUnder(tx, id)).map(({ sha256 }) => sha256).reverse() : [];
  const concerned = new Set([...past, ...(await waitingTables(tx))]);
  await queueRereading(tx, requestId, [...concerned]);
  return { id, version, reread: concerned.size };
};

const retireContract: Handler<'retire-contract'> = async (tx, { id }, { requestId, by, at }) => {
  const own = (await contractHistory(tx)).current.find(({ contract }) => contract.id === id);
  if (!own) throw new Refusal('not-found', `The organisation has no contract ${id} in use.`);
  await addContractEvent(tx, { id, version: own.version, retired: true, by, at });
  await queueRereading(tx, requestId, await waitingTables(tx));
  return { id };
};

const setControlTotal: Handler<'set-control-total'> = async (tx, given, { by, at }) => {
  const { contract } =
    withReadyMade((await contractHistory(tx)).latest).find((each) => each.contract.id === given.contract) ?? {};
  if (!contract) throw new Refusal('not-found', `There is no contract ${given.contract}.`);
  const column = contract.controlTotal?.column;
  if (given.total !== null && !column && !conversionOf(given.unit ?? ''))
    throw new Refusal(
      'invalid',
      'This control total is a quantity, so it needs a unit such as kWh, L or therm. For money, name a column under controlTotal in the contract.',
    );
  if (column && conversionOf(given.unit ?? ''))
    throw new Refusal(
      'invalid',
      `This control total is the sum of the column "${column}", so it takes no unit of quantity.`,
    );
  await addControlTotal(tx, { ...given, by, at });
  await mark(tx, 'moved', [given.period]);
  return { contract: given.contract, period: given.period };
};

export const contractHandlers = {
  'add-contract': addContract,
  'retire-contract': retireContract,
  'set-control-total': setControlTotal,
};

/** What it teaches is known by the number of its entry in the history, as accepting one file makes no new version. */
export const contractLayouts: LayoutKind = {
  async confirm(tx, [first], { value, correction }, { user, by, at }) {
    requireAllSites(user);
    const draft = first?.reading.toConfirm?.draft as ContractDraft | undefined;
    if (!first || !draft) throw new Refusal('invalid', 'There is no proposal to confirm.');
    const given = validated(correctionSchema, correction ?? {});
    const [question, another] = draft.questions;
    if (value && question && !another) given.answers = { [question.id]: value, ...given.answers };
    const { contract, meter, open } = corrected(draft, given);
    if (open.length > 0) {
      const asked = open.map(
        ({ id, text, options }) =>
          `${id}: ${text}${options.length > 0 ? ` (${options.map((each) => each.value).join(' | ')})` : ''}`,
      );
      throw new Refusal(
        'invalid',
        ['The file cannot settle these, so they need an answer first.', ...asked].join('\n'),
        { questions: open },
      );
    }
    if (draft.obstacles.length > 0 && isSame(draft.contract, contract))
      throw new Refusal(
        'invalid',
        `${draft.obstacles.join(' ')} Change the contract, or skip the file and send a mended one.`,
      );

    const unaccepted = given.accept ? [] : draft.findings;
    // For a file that its contract holds, to confirm is to accept. A proposal's findings are doubts like any other.
    if (draft.basedOn === null && given.contract === undefined && unaccepted.length > 0)
      throw new Refusal(
        'invalid',
        ['These must be mended first, or accepted, as by "contracts confirm --accept".', ...unaccepted].join('\n'),
        {
          findings: unaccepted,
        },
      );

    const history = await contractHistory(tx);
    const { id } = contract;
    const last = currentOf(history, id);
    const changed = !isSame(last?.contract, contract);
    const version = changed || !last ? history.nextVersion(id) : last.version;
    const acceptance = { document: first.sha256, findings: given.accept ?? draft.findings, meter };
    await addContractEvent(tx, { id, version, contract: changed ? contract : undefined, acceptance, by, at });
    return { id: `${id}@${version}`, version: history.all.length + 1, reread: changed ? await waitingTables(tx) : [] };
  },

  async retract(tx, { version: entry }, { user, by, at }) {
    requireAllSites(user);
    const event = (await contractHistory(tx)).all[entry - 1];
    if (!event) return [];
    const { id, version, contract } = event;
    await addContractEvent(tx, { id, version, retracts: entry, by, at });
    const read = contract ? await documentsUnder(tx, id) : [];
    return read
      .filter(({ reader }) => reader === `contract:${id}@${version}`)
      .map(({ sha256 }) => sha256)
      .reverse();
  },
};
