/**
 * @param {Engine} engine
 * @param {SamplingOptions | OptionsByModel} options
 */
export function sampleForEngine(engine: Engine, options: SamplingOptions | OptionsByModel): void;
export type Engine = import("./requests.js").Requests & {
    prefill(request: object, pipeline: Pipeline, config: ChatConfig, genConfig: object): Promise<void>;
    decode(pipeline: Pipeline, genConfig: object): Promise<void>;
    loadedModelIdToPipeline: Map<string, Pipeline>;
};
export type Job = {
    call: object;
    pageDefaults: object[];
    choices?: Choices;
};
import type { SamplingOptions } from './types.js';
import type { OptionsByModel } from './types.js';
import type { Pipeline } from './pipeline.js';
import type { ChatConfig } from './pipeline.js';
import { Choices } from './choices.js';
