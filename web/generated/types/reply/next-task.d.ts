export function nextTask(): Promise<void>;
