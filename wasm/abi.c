/* The numbers that the JS needs, as the wasm's compiler sees them. This is a module of its own,
 * from which scripts/generate-abi.js writes web/generated/abi.js. */
#include "../src/api/state.h"
#include "sieve_grammar.h"

#define CONSTANT(name, value)                                                                      \
    __attribute__((export_name(#name))) uint32_t abi_##name(void) { return value; }

CONSTANT(MAX_VOCAB, SIEVE_MAX_VOCAB)
CONSTANT(MAX_HISTORY, SIEVE_MAX_HISTORY)
CONSTANT(MAX_STAGES, SIEVE_MAX_STAGES)
CONSTANT(MAX_LIST_VALUES, SIEVE_MAX_LIST_VALUES)
CONSTANT(MAX_TEXT, SIEVE_MAX_TEXT)
CONSTANT(MAX_TEXTS, SIEVE_MAX_TEXTS)
CONSTANT(MAX_TRIES, SIEVE_MAX_TRIES)
CONSTANT(UNICODE_SIZE, sizeof(sieve_unicode))
CONSTANT(NO_TOKEN, SIEVE_NO_TOKEN)

CONSTANT(STRATIFIED, SIEVE_STRATIFIED)
CONSTANT(EVEN, SIEVE_EVEN)
CONSTANT(F32, SIEVE_F32)
CONSTANT(F16, SIEVE_F16)
CONSTANT(BF16, SIEVE_BF16)

CONSTANT(OK, SIEVE_OK)
CONSTANT(NAN_LOGIT, SIEVE_NAN_LOGIT)
CONSTANT(NO_CANDIDATES, SIEVE_NO_CANDIDATES)
CONSTANT(OUT_OF_MEMORY, SIEVE_OUT_OF_MEMORY)
CONSTANT(NO_VOCABULARY, SIEVE_NO_VOCABULARY)
CONSTANT(UNSPELLABLE, SIEVE_UNSPELLABLE)
CONSTANT(CALLBACK_FAILED, SIEVE_CALLBACK_FAILED)

CONSTANT(CONTROL_TOKEN, SIEVE_CONTROL_TOKEN)
CONSTANT(END_TOKEN, SIEVE_END_TOKEN)
CONSTANT(PROGRAM_VERSION, SIEVE_PROGRAM_VERSION)
CONSTANT(MAX_NODES, SIEVE_MAX_NODES)
CONSTANT(UNLIMITED, SIEVE_UNLIMITED)
CONSTANT(TEXT_END, SIEVE_TEXT_END)
CONSTANT(NODE_END, SIEVE_NODE_END)
CONSTANT(NODE_CHAR, SIEVE_NODE_CHAR)
CONSTANT(NODE_SET, SIEVE_NODE_SET)
CONSTANT(NODE_FORK, SIEVE_NODE_FORK)
CONSTANT(NODE_TICK, SIEVE_NODE_TICK)
CONSTANT(NODE_CALL, SIEVE_NODE_CALL)
CONSTANT(NODE_DISTINCT, SIEVE_NODE_DISTINCT)
CONSTANT(NODE_IF_ANY_LEFT, SIEVE_NODE_IF_ANY_LEFT)

CONSTANT(SETTING_SIZE, sizeof(sieve_setting))
CONSTANT(SETTING_NAME, offsetof(sieve_setting, name))
CONSTANT(SETTING_NUMBER, offsetof(sieve_setting, number))
CONSTANT(SETTING_NUMBERS, offsetof(sieve_setting, numbers))
CONSTANT(SETTING_TEXT, offsetof(sieve_setting, text))
CONSTANT(SETTING_TEXTS, offsetof(sieve_setting, texts))
CONSTANT(SETTING_COUNT, offsetof(sieve_setting, count))
CONSTANT(SETTING_CALLBACK, offsetof(sieve_setting, callback))
CONSTANT(SETTING_USER, offsetof(sieve_setting, user))

CONSTANT(SURVIVORS_SIZE, sizeof(sieve_survivors))
CONSTANT(SURVIVORS_COUNT, offsetof(sieve_survivors, count))
CONSTANT(SURVIVORS_IDS, offsetof(sieve_survivors, ids))
CONSTANT(SURVIVORS_VALUES, offsetof(sieve_survivors, values))

CONSTANT(RECORD_SIZE, sizeof(sieve_step_record))
CONSTANT(RECORD_COUNT, offsetof(sieve_step_record, count))
CONSTANT(RECORD_IDS, offsetof(sieve_step_record, ids))
CONSTANT(RECORD_FEEDBACK, offsetof(sieve_step_record, feedback))
CONSTANT(RECORD_TRY_TOKEN, offsetof(sieve_step_record, try_token))
CONSTANT(RECORD_TRY_LOW, offsetof(sieve_step_record, try_low))
CONSTANT(RECORD_TRY_HIGH, offsetof(sieve_step_record, try_high))

CONSTANT(REPORT_SIZE, sizeof(sieve_stage_report))
CONSTANT(REPORT_MASS, offsetof(sieve_stage_report, mass))
CONSTANT(REPORT_ENTROPY, offsetof(sieve_stage_report, entropy))
CONSTANT(REPORT_CUTOFF, offsetof(sieve_stage_report, cutoff))
CONSTANT(REPORT_TEMPERATURE, offsetof(sieve_stage_report, temperature))
CONSTANT(REPORT_KEPT, offsetof(sieve_stage_report, kept))

CONSTANT(STEP_COUNT, offsetof(sieve_custom_step, count))
CONSTANT(STEP_IDS, offsetof(sieve_custom_step, ids))
CONSTANT(STEP_LOGITS, offsetof(sieve_custom_step, logits))
CONSTANT(STEP_HISTORY, offsetof(sieve_custom_step, history))
CONSTANT(STEP_HISTORY_LENGTH, offsetof(sieve_custom_step, history_length))
CONSTANT(STEP_REPLY_LENGTH, offsetof(sieve_custom_step, reply_length))

CONSTANT(PROGRESS_COMPLETED, offsetof(sieve_phrase_progress, completed))
CONSTANT(PROGRESS_PENDING, offsetof(sieve_phrase_progress, pending))

CONSTANT(STATE_CAPACITY, offsetof(sieve_state, capacity))
CONSTANT(STATE_END, offsetof(sieve_state, end))
CONSTANT(STATE_REPLY_LENGTH, offsetof(sieve_state, reply_length))
CONSTANT(STATE_TOKENS, offsetof(sieve_state, tokens))
