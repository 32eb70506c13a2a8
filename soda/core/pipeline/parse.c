/* The calls that take a sentence: tokenize, project, run the network, decode. */
#include "parse.h"

#include "../base/arithmetic.h"
#include "../decode/decoder.h"
#include "../decode/value_lists.h"

typedef struct {
  soda_scored_sentence sentence;
  soda_activations activations;
  soda_decoder decoder;
  uintptr_t end;
} workspace_layout;

/* The tokens come first, because they are found before their number is known. */
static workspace_layout lay_out_workspace(const soda_manifest *manifest, size_t tokens, uintptr_t start) {
  workspace_layout layout;
  soda_arena arena = {start};
  layout.sentence.count = tokens;
  layout.sentence.tokens = SODA_TAKE(&arena, soda_token, tokens);
  layout.sentence.tag_scores = SODA_TAKE(&arena, float, tokens * soda_padded_rows(soda_tag_count(manifest)));
  layout.sentence.intent_scores = SODA_TAKE(&arena, float, soda_padded_rows(manifest->head->intent_count));
  /* The decoder starts once the network has finished, so the two share the rest. */
  soda_arena for_network = arena;
  soda_arena for_decoder = arena;
  layout.activations = soda_take_activations(&manifest->network, tokens, &for_network);
  layout.decoder = soda_take_decoder(manifest, tokens, &for_decoder);
  layout.end = SODA_MAX(for_network.next, for_decoder.next);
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

/* What soda_parse and soda_decode both work with. */
typedef struct {
  soda_options options;
  workspace_layout layout;
} prepared_call;

/* Empties the result, checks the arguments, tokenizes, and lays out the workspace. */
static soda_status prepare_call(const soda_model *model, soda_string text, const soda_options *options, void *workspace,
                                size_t size, soda_result *result, prepared_call *call) {
  if (!result) return SODA_INVALID_ARGUMENT;
  *result = (soda_result){0};
  if (!soda_is_open(model) || !workspace || (!text.bytes && text.length)) return SODA_INVALID_ARGUMENT;
  const soda_manifest *manifest = soda_manifest_of(model);
  soda_status status = read_options(manifest, options, &call->options);
  if (status != SODA_OK) return status;

  if (size < SODA_ALIGNMENT) return SODA_WORKSPACE_TOO_SMALL;
  soda_arena arena = {(uintptr_t)workspace};
  size_t capacity = (size - SODA_ALIGNMENT) / sizeof(soda_token);
  size_t count;
  status = soda_tokenize(text.bytes, text.length, SODA_TAKE(&arena, soda_token, capacity), capacity, &count);
  if (status != SODA_OK) return status;

  call->layout = lay_out_workspace(manifest, count, (uintptr_t)workspace);
  call->layout.sentence.text = text.bytes;
  call->layout.sentence.length = text.length;
  return call->layout.end - (uintptr_t)workspace > size ? SODA_WORKSPACE_TOO_SMALL : SODA_OK;
}

/* ---- On the core's own engine ---- */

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

soda_status soda_parse_apart(const soda_model *model, soda_string text, const soda_options *options, void *workspace,
                             size_t workspace_size, const soda_result_layout *apart, soda_result *result) {
  prepared_call call;
  soda_status status = prepare_call(model, text, options, workspace, workspace_size, result, &call);
  if (status != SODA_OK) return status;
  const soda_manifest *manifest = soda_manifest_of(model);
  const soda_scored_sentence *sentence = &call.layout.sentence;
  if (manifest->file_type != SODA_FILE_NATIVE) return SODA_NO_NETWORK;
  if (!sentence->count) return SODA_OK;
  if (apart) call.layout.decoder.result = *apart;

  fill_network_inputs(manifest, &call.layout);
  soda_network_run(&manifest->network, call.layout.activations, sentence->count, sentence->tag_scores,
                   sentence->intent_scores);
  soda_decode_scores(model, sentence, &call.options, &call.layout.decoder, result);
  return SODA_OK;
}

soda_status soda_parse(const soda_model *model, const char *text, size_t length, const soda_options *options,
                       void *workspace, size_t workspace_size, soda_result *result) {
  return soda_parse_apart(model, (soda_string){text, length}, options, workspace, workspace_size, NULL, result);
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

/* Another runtime may give anything, even NaN. The decoder needs numbers whose sums over a sentence stay finite. */
SODA_APART void copy_scores(const float *from, size_t count, float *to) {
  SODA_NOT_UNROLLED
  for (size_t i = 0; i < count; i++)
    to[i] = soda_clamp(from[i], -1e9f, 1e9f);
}

soda_status soda_decode(const soda_model *model, const char *text, size_t length, size_t token_count,
                        const float *tag_scores, const float *intent_scores, const soda_options *options,
                        void *workspace, size_t workspace_size, soda_result *result) {
  prepared_call call;
  soda_status status =
      prepare_call(model, (soda_string){text, length}, options, workspace, workspace_size, result, &call);
  if (status != SODA_OK) return status;
  const soda_scored_sentence *sentence = &call.layout.sentence;
  if (sentence->count != token_count) return SODA_INVALID_ARGUMENT;
  if (!token_count) return SODA_OK;
  const soda_manifest *manifest = soda_manifest_of(model);
  size_t tags = soda_tag_count(manifest);
  size_t intents = manifest->head->intent_count;
  if (!tag_scores || (intents && !intent_scores)) return SODA_INVALID_ARGUMENT;

  for (size_t t = 0; t < token_count; t++)
    copy_scores(tag_scores + t * tags, tags, sentence->tag_scores + t * soda_padded_rows(tags));
  copy_scores(intent_scores, intents, sentence->intent_scores);
  soda_decode_scores(model, sentence, &call.options, &call.layout.decoder, result);
  return SODA_OK;
}
