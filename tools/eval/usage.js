// The help text. It imports nothing, so that it shows before the tool's packages are installed.

export const DEFAULT_CHAINS = '[[], [{"type":"minP","p":0.1}], [{"type":"entroP"}]]';
export const MOST_N = 2 ** 16;

export const USAGE = `Usage: logit-sieve-eval PROBLEMS.jsonl [options]

  --chains JSON|FILE    a list of chains; a list in place of a parameter makes a grid
                        (default ${DEFAULT_CHAINS})
  --requests JSON|FILE  a list of requests in the keys of generate, such as
                        [{"min_p":0.1}, {"banned_strings":["Wait"]}, {"schema":{...}}]
  --tries               also measure each one with tries and with distinct tries
  --spacing LIST        which tries: any of stratified, distinct (the defaults) and even
  --model ID|FOLDER     default HuggingFaceTB/SmolLM2-135M-Instruct
  --dtype NAME          fp32 (default), q8 or int8
  --threads N           default one for each core
  --template FILE       text around every prompt, which goes where {prompt} stands;
                        the file's last line end is dropped
  --raw                 leave out the model's chat template
  --chat-args JSON      for the chat template, such as {"enable_thinking":false}
  --stop TEXT           ends an answer; \\n is a new line
  --k LIST              default 1,2,5,10 and so on, up to n, or to 500 with --exact
  --out FOLDER          default build/eval/ and the problems' name
  --exact               compute each short answer's chance, in place of sampling

When sampling:
  --n N                 replies to each problem from each chain (default 16, at most ${MOST_N})
  --seed N              default 0
  --check NAME|FILE     auto (default), exact, numeric, boxed or a module
  --check-timeout S     the seconds that a module has for one reply (default 60)
  --max-tokens N        the longest reply (default 256)
  --batch N             the most replies drawn side by side (default 16)

--chains, --requests, --stop, --k and --spacing may be repeated.
Run the same command again to resume. More in logit-sieve/docs/eval-tool.md.`;
