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
    layers: Settings[];
    count: number;
    generation?: Generation;
};
import type { SamplingOptions } from './types.js';
import type { OptionsByModel } from './types.js';
import type { Pipeline } from './pipeline.js';
import type { ChatConfig } from './pipeline.js';
import type { Settings } from './types.js';
import { Generation } from './generation.js';
