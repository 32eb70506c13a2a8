/* The calls that take a sentence: tokenize, project, find its commands, and for each run the network and decode. */
#include "parse.h"

#include "../base/arithmetic.h"
#include "../decode/decoder.h"
#include "../decode/lists/value_lists.h"

typedef struct {
  size_t most_tokens;
  soda_scored_sentence sentence;
  soda_guard_row *guard_scores; /* [tokens], if the model has a guard */
  void *results;                /* likewise: each command's result must outlast the next one's parse */
  soda_activations activations;
  soda_arena for_decoder;
  uintptr_t end;
} workspace_layout;

/* The tokens come first, because they are found before their number is known. */
static workspace_layout lay_out_workspace(const soda_manifest *manifest, size_t tokens, uintptr_t start) {
  workspace_layout layout = {.most_tokens = tokens};
  soda_arena arena = {start};
  layout.sentence.count = tokens;
  layout.sentence.tokens = SODA_TAKE(&arena, soda_token, tokens);
  layout.sentence.tag_scores = SODA_TAKE(&arena, float, tokens * soda_padded_rows(soda_tag_count(manifest)));
  layout.sentence.intent_scores = SODA_TAKE(&arena, float, soda_padded_rows(manifest->head->intent_count));
  if (manifest->guard.network.size) {
    layout.guard_scores = SODA_TAKE(&arena, soda_guard_row, tokens);
    layout.results = soda_take(&arena, soda_results_size(manifest, tokens));
  }
  /* The decoder starts once the network has finished, so the two share the rest. */
  soda_arena for_network = arena;
  layout.for_decoder = arena;
  layout.activations = soda_take_activations(&manifest->network, tokens, &for_network);
  soda_take_decoder(manifest, tokens, &arena);
  layout.end = SODA_MAX(for_network.next, arena.next);
  return layout;
}

size_t soda_workspace_size(const soda_model *model, size_t max_tokens) {
  if (!soda_is_open(model)) return 0;
  size_t tokens = SODA_MIN(max_tokens, SODA_MAX_TOKENS);
  return lay_out_workspace(soda_manifest_of(model), tokens, 0).end + SODA_ALIGNMENT;
}

soda_status soda_count_tokens(const char *text, size_t length, size_t *count) {
  if ((!text && length) || !count) return SODA_INVALID_ARGUMENT;
  return soda_tokenize(text, length, NULL, 0, count);
}

static int options_fit(const soda_options *options, const soda_manifest *manifest) {
  if (!(options->threshold <= 1) || options->prefer > SODA_PREFER_PAST) return 0;
  if (options->values && !soda_values_fit(options->values, manifest)) return 0;
  if (options->expect.bytes && !soda_has_slot_label(manifest, options->expect)) return 0;
  for (size_t i = 0; options->intents && i < options->intent_count; i++)
    if (options->intents[i] >= manifest->head->intent_count) return 0;
  return 1;
}

/* A caller built against an older header has a shorter struct, and gets the defaults for the rest. */
static soda_status read_options(const soda_manifest *manifest, const soda_options *given, soda_options *options) {
  *options = (soda_options)SODA_OPTIONS_DEFAULT;
  if (!given) return SODA_OK;
  size_t first_released_size = offsetof(soda_options, values) + sizeof given->values;
  if (given->size < first_released_size) return SODA_INVALID_ARGUMENT;
  SODA_COPY(options, given, SODA_MIN(given->size, sizeof *options));
  return options_fit(options, manifest) ? SODA_OK : SODA_INVALID_ARGUMENT;
}

/* A sentence on its way through the pipeline. */
typedef struct {
  const soda_parsing *parsing;
  const soda_manifest *manifest;
  soda_options options;
  workspace_layout layout; /* its sentence is at first the whole one, and then each command in turn */
  size_t command_count;
  soda_command commands[SODA_MAX_COMMANDS]; /* filled in only if there are several */
} prepared_call;

static void fill_network_inputs(const soda_manifest *manifest, const workspace_layout *layout) {
  enum { ONE = 127 }; /* as the engine's int8 activations hold it */
  const soda_scored_sentence *sentence = &layout->sentence;
  size_t character_width = manifest->head->character_width;
  for (size_t t = 0; t < sentence->count; t++) {
    int8_t *features = layout->activations.features + t * manifest->network.width;
    soda_word word;
    soda_fold(sentence->text, sentence->tokens[t], &word);
    soda_project(&word, manifest->head->projection_bits, &manifest->words, ONE, features);
    soda_character_ids(&word, character_width, layout->activations.characters + t * character_width);
  }
}

/* Runs the guard, if there is one, and so leaves the inputs of the whole sentence filled in. */
static void find_commands(prepared_call *call) {
  soda_scored_sentence *sentence = &call->layout.sentence;
  const soda_network *guard = &call->manifest->guard.network;
  const soda_scorer *scorer = call->parsing->scorer;
  size_t count = 1;
  if (guard->size || !scorer) fill_network_inputs(call->manifest, &call->layout);
  if (guard->size) {
    soda_network_run(guard, call->layout.activations, sentence->count, *call->layout.guard_scores, NULL);
    sentence->guard_scores = (const soda_guard_row *)call->layout.guard_scores;
    if (!soda_find_kept(call->manifest->kept, sentence->text, sentence->tokens, sentence->count))
      count = soda_find_commands(sentence->tokens, sentence->count, sentence->length, sentence->guard_scores,
                                 call->commands);
  }
  /* An answer may be a dictated message, none of which is to be done. */
  int stays_whole = call->options.expect.bytes || (scorer && !scorer->score);
  sentence->has_several_commands = count > (stays_whole ? 1 : SODA_MAX_COMMANDS);
  call->command_count = sentence->has_several_commands ? 1 : count;
}

/* Checks the arguments, tokenizes, lays out the workspace, and finds the commands. */
static soda_status prepare_call(const soda_parsing *parsing, soda_string text, prepared_call *call) {
  call->command_count = 0;
  if (!soda_is_open(parsing->model) || !parsing->workspace || (!text.bytes && text.length))
    return SODA_INVALID_ARGUMENT;
  call->parsing = parsing;
  call->manifest = soda_manifest_of(parsing->model);
  soda_status status = read_options(call->manifest, parsing->options, &call->options);
  if (status != SODA_OK) return status;
  if (call->options.threshold < 0) call->options.threshold = call->manifest->head->threshold;

  size_t size = parsing->workspace_size;
  uintptr_t start = (uintptr_t)parsing->workspace;
  if (size < SODA_ALIGNMENT) return SODA_WORKSPACE_TOO_SMALL;
  soda_arena arena = {start};
  size_t capacity = (size - SODA_ALIGNMENT) / sizeof(soda_token);
  size_t count;
  status = soda_tokenize(text.bytes, text.length, SODA_TAKE(&arena, soda_token, capacity), capacity, &count);
  if (status != SODA_OK) return status;

  call->layout = lay_out_workspace(call->manifest, count, start);
  call->layout.sentence.text = text.bytes;
  call->layout.sentence.length = text.length;
  if (call->layout.end - start > size) return SODA_WORKSPACE_TOO_SMALL;
  if (!parsing->scorer && call->manifest->file_type != SODA_FILE_NATIVE) return SODA_NO_NETWORK;
  if (count) find_commands(call);
  return SODA_OK;
}

soda_status soda_commands_of(const soda_parsing *parsing, soda_string text, soda_command commands[SODA_MAX_COMMANDS],
                             size_t *count) {
  prepared_call call;
  soda_status status = prepare_call(parsing, text, &call);
  *count = call.command_count;
  for (size_t i = 0; *count > 1 && i < *count; i++)
    commands[i] = call.commands[i];
  return status;
}

/* The network has learned from single commands, so it is given each as a sentence by itself. */
static void turn_to_command(prepared_call *call, const char *whole_text, soda_command command) {
  soda_scored_sentence *sentence = &call->layout.sentence;
  sentence->text = whole_text + command.start;
  sentence->length = (size_t)(command.end - command.start);
  sentence->guard_scores = (const soda_guard_row *)call->layout.guard_scores + command.first;
  soda_tokenize(sentence->text, sentence->length, sentence->tokens, call->layout.most_tokens, &sentence->count);
  if (!call->parsing->scorer) fill_network_inputs(call->manifest, &call->layout);
}

/* Another runtime may give anything, even NaN. The decoder needs numbers whose sums over a sentence stay finite. */
SODA_APART void copy_scores(const float *from, size_t count, float *to) {
  SODA_NOT_UNROLLED
  for (size_t i = 0; i < count; i++)
    to[i] = soda_clamp(from[i], -1e9f, 1e9f);
}

/* Gives 0 if another runtime has failed. */
static int score_command(const prepared_call *call) {
  const soda_scored_sentence *sentence = &call->layout.sentence;
  soda_scorer *scorer = call->parsing->scorer;
  if (!scorer) {
    soda_network_run(&call->manifest->network, call->layout.activations, sentence->count, sentence->tag_scores,
                     sentence->intent_scores);
    return 1;
  }
  soda_string text = {sentence->text, sentence->length};
  if (scorer->score && !scorer->score(scorer, text, sentence->count)) return 0;
  size_t tags = soda_tag_count(call->manifest);
  for (size_t t = 0; t < sentence->count; t++)
    copy_scores(scorer->tag_scores + t * tags, tags, sentence->tag_scores + t * soda_padded_rows(tags));
  copy_scores(scorer->intent_scores, call->manifest->head->intent_count, sentence->intent_scores);
  return 1;
}

/* `results` is 0 to leave the result in the decoder's own memory. */
static void decode_command(const prepared_call *call, const char *whole_text, soda_arena *results,
                           soda_result *result) {
  const soda_scored_sentence *sentence = &call->layout.sentence;
  soda_arena arena = call->layout.for_decoder;
  soda_decoder decoder = soda_take_decoder(call->manifest, sentence->count, &arena);
  if (results->next) decoder.result = soda_take_result(call->manifest, sentence->count, results);
  *result = (soda_result){0};
  soda_decode_scores(call->parsing->model, sentence, &call->options, &decoder, result);
  uint32_t start = (uint32_t)(sentence->text - whole_text);
  for (size_t i = 0; i < result->slot_count; i++) {
    decoder.result.memory->slots[i].start += start;
    decoder.result.memory->slots[i].end += start;
  }
}

soda_status soda_parse_with(const soda_parsing *parsing, soda_string text, soda_result *result) {
  if (!result) return SODA_INVALID_ARGUMENT;
  *result = (soda_result){0};
  prepared_call call;
  soda_status status = prepare_call(parsing, text, &call);
  if (!call.command_count) return status;

  size_t further = call.command_count - 1;
  soda_arena results = {(uintptr_t)(parsing->results ? parsing->results : call.layout.results)};
  soda_result *then = further ? SODA_TAKE(&results, soda_result, further) : NULL;
  for (size_t i = 0; i <= further; i++) {
    if (further) turn_to_command(&call, text.bytes, call.commands[i]);
    if (!score_command(&call)) return SODA_BACKEND_FAILED; /* which soda_parse and soda_decode never give */
    decode_command(&call, text.bytes, &results, i ? &then[i - 1] : result);
  }
  if (further) soda_add_further_commands(result, then, further);
  return SODA_OK;
}

soda_status soda_parse(const soda_model *model, const char *text, size_t length, const soda_options *options,
                       void *workspace, size_t workspace_size, soda_result *result) {
  const soda_parsing parsing = {model, options, NULL, workspace, workspace_size, NULL};
  return soda_parse_with(&parsing, (soda_string){text, length}, result);
}

/* ---- Around another runtime ---- */

soda_status soda_encode(const soda_model *model, const char *text, size_t length, size_t token_count, float *projection,
                        int32_t *characters) {
  size_t count;
  soda_status status = soda_count_tokens(text, length, &count);
  if (status != SODA_OK) return status;
  if (!soda_is_open(model) || count != token_count) return SODA_INVALID_ARGUMENT;
  if (count && (!projection || !characters)) return SODA_INVALID_ARGUMENT;
  const soda_manifest *manifest = soda_manifest_of(model);
  const soda_head *head = manifest->head;
  size_t width = head->projection_bits + manifest->words.bits;
  size_t cursor = 0;
  for (soda_token token; count && soda_next_token(text, length, &cursor, &token); count--) {
    soda_word word;
    int8_t signs[SODA_MAX_PROJECTION_BITS + SODA_MAX_WORD_BITS];
    uint8_t ids[SODA_MAX_CHARACTER_WIDTH];
    soda_fold(text, token, &word);
    soda_project(&word, head->projection_bits, &manifest->words, 127, signs);
    soda_character_ids(&word, head->character_width, ids);
    SODA_NOT_UNROLLED
    for (size_t i = 0; i < width; i++)
      *projection++ = signs[i] * (1.0f / 127); /* which is exact for 127 */
    SODA_COMPACT
    for (size_t i = 0; i < head->character_width; i++)
      *characters++ = ids[i];
  }
  return SODA_OK;
}

soda_status soda_decode(const soda_model *model, const char *text, size_t length, size_t token_count,
                        const float *tag_scores, const float *intent_scores, const soda_options *options,
                        void *workspace, size_t workspace_size, soda_result *result) {
  if (result) *result = (soda_result){0};
  if (!soda_is_open(model)) return SODA_INVALID_ARGUMENT;
  size_t count;
  soda_status status = soda_count_tokens(text, length, &count);
  if (status != SODA_OK) return status;
  int has_scores = tag_scores && (intent_scores || !soda_manifest_of(model)->head->intent_count);
  if (count != token_count || (count && !has_scores)) return SODA_INVALID_ARGUMENT;
  soda_scorer whole = {NULL, tag_scores, intent_scores};
  const soda_parsing parsing = {model, options, &whole, workspace, workspace_size, NULL};
  return soda_parse_with(&parsing, (soda_string){text, length}, result);
}
