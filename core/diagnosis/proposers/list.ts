import { proposeFromModel } from './ccm/index.js';
import { proposeFromEdits } from './embedding/index.js';
import { proposeFromHistory } from './history/index.js';
import { proposeFromAnswer } from './language-model/index.js';
import { proposeMends } from './mends.js';
import { proposeMutations } from './mutation/index.js';
import { proposeWording } from './mutation/rewording.js';
import { proposePeerEdits } from './peer/index.js';
import type { Proposer } from './proposer.js';

/** Every way to guess an edit. Those of a stage run in this order: mutation uses the ingredients that peers supply. */
export const PROPOSER_LIST: readonly Proposer[] = [
  { name: 'mutation', stage: 'first', propose: proposeWording },
  { name: 'mutation', stage: 'first', propose: proposeMends },
  { name: 'peer', stage: 'main', propose: proposePeerEdits },
  { name: 'history', stage: 'main', propose: proposeFromHistory },
  { name: 'mutation', stage: 'main', propose: proposeMutations, repeats: true },
  { name: 'ccm', stage: 'models', propose: proposeFromModel, repeats: true },
  { name: 'embedding', stage: 'models', propose: proposeFromEdits },
  { name: 'llm', stage: 'last', propose: proposeFromAnswer },
];
