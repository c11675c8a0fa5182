/** @type {Record<import('../core/types.js').StageType, import('../core/types.js').StageInfo>} */
export const TABLE: Record<import("../core/types.js").StageType, import("../core/types.js").StageInfo>;
