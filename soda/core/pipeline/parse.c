/* The calls that take a sentence. */
#include "../base/arithmetic.h"
#include "../decode/decoder.h"
#include "../decode/listed_values.h"

typedef struct {
  soda_scored_sentence sentence;
  soda_activations activations;
  soda_decoder decoder;
  uintptr_t end;
} workspace_layout;

/* The decoder starts once the network has finished, so the two share their part of the workspace. */
static workspace_layout lay_out(const soda_manifest *manifest, size_t tokens, uintptr_t start) {
  workspace_layout l;
  soda_arena arena = {start};
  l.sentence.count = tokens;
  l.sentence.tokens = SODA_TAKE(&arena, soda_token, tokens);
  l.sentence.tag_scores = SODA_TAKE(&arena, float, tokens *soda_padded_rows(soda_tag_count(manifest)));
  l.sentence.intent_scores = SODA_TAKE(&arena, float, soda_padded_rows(manifest->head->intent_count));
  soda_arena shared = arena;
  l.activations = soda_take_activations(&manifest->network, tokens, &arena);
  l.decoder = soda_take_decoder(manifest, tokens, &shared);
  l.end = arena.next > shared.next ? arena.next : shared.next;
  return l;
}

size_t soda_workspace_size(const soda_model *model, size_t max_tokens) {
  return lay_out(soda_manifest_of(model), max_tokens < SODA_MAX_TOKENS ? max_tokens : SODA_MAX_TOKENS, 0).end +
         SODA_ALIGNMENT;
}

soda_status soda_count_tokens(const char *text, size_t length, size_t *count) {
  return (!text && length) || !count ? SODA_INVALID_ARGUMENT : soda_tokenize(text, length, NULL, 0, count);
}

/* A caller built against an older header has a shorter struct, and gets the defaults for the rest. */
static soda_status read_options(const soda_model *model, const soda_options *given, soda_options *options) {
  const soda_manifest *manifest = soda_manifest_of(model);
  *options = (soda_options)SODA_OPTIONS_DEFAULT;
  if (!given) return SODA_OK;
  if (given->size < offsetof(soda_options, values) + sizeof given->values) return SODA_INVALID_ARGUMENT;
  for (size_t i = 0; i < given->size && i < sizeof *options; i++)
    ((char *)options)[i] = ((const char *)given)[i];

  int valid = options->threshold <= 1 && (!options->values || soda_values_fit(options->values, manifest));
  for (size_t i = 0; options->intents && i < options->intent_count; i++)
    valid &= options->intents[i] < manifest->head->intent_count;
  int expectable = !options->expect.bytes;
  for (size_t i = 0; !expectable && i < manifest->head->slot_count; i++)
    expectable = soda_slot_is_called(model, i, options->expect, 1);
  return valid && expectable ? SODA_OK : SODA_INVALID_ARGUMENT;
}

/* Checks the arguments, tokenizes, and lays out the workspace. */
static soda_status begin(const soda_model *model, const char *text, size_t length, const soda_options *given,
                         void *workspace, size_t size, soda_result *result, soda_options *options,
                         workspace_layout *l) {
  if (!model || !result || !workspace || (!text && length)) return SODA_INVALID_ARGUMENT;
  *result = (soda_result){0};
  soda_status status = read_options(model, given, options);
  if (status != SODA_OK) return status;
  if (size < SODA_ALIGNMENT) return SODA_WORKSPACE_TOO_SMALL;
  soda_arena arena = {(uintptr_t)workspace};
  size_t count;
  status = soda_tokenize(text, length, soda_take(&arena, 0), (size - SODA_ALIGNMENT) / sizeof(soda_token), &count);
  if (status != SODA_OK) return status;
  *l = lay_out(soda_manifest_of(model), count, (uintptr_t)workspace);
  l->sentence.text = text;
  l->sentence.length = length;
  return l->end - (uintptr_t)workspace > size ? SODA_WORKSPACE_TOO_SMALL : SODA_OK;
}

soda_status soda_parse(const soda_model *model, const char *text, size_t length, const soda_options *given,
                       void *workspace, size_t workspace_size, soda_result *result) {
  soda_options options;
  workspace_layout l;
  soda_status status = begin(model, text, length, given, workspace, workspace_size, result, &options, &l);
  if (status != SODA_OK) return status;
  const soda_manifest *manifest = soda_manifest_of(model);
  const soda_network *network = &manifest->network;
  if (manifest->file_type != SODA_FILE_NATIVE) return SODA_NO_NETWORK;
  if (!l.sentence.count) return SODA_OK;

  for (size_t t = 0; t < l.sentence.count; t++) {
    soda_word word;
    soda_fold(text, l.sentence.tokens[t], &word);
    soda_project(&word, manifest->head->projection_bits, &manifest->words, 127,
                 l.activations.features + t * network->width);
    soda_character_ids(&word, network->ends.character_width,
                       l.activations.characters + t * network->ends.character_width);
  }
  soda_network_run(network, l.activations, l.sentence.count, l.sentence.tag_scores, l.sentence.intent_scores);
  soda_decode_scores(model, &l.sentence, &options, &l.decoder, result);
  return SODA_OK;
}

soda_status soda_encode(const soda_model *model, const char *text, size_t length, size_t token_count, float *projection,
                        int32_t *characters) {
  size_t count, cursor = 0;
  soda_status status = soda_count_tokens(text, length, &count);
  if (status != SODA_OK) return status;
  if (!model || count != token_count || (count && (!projection || !characters))) return SODA_INVALID_ARGUMENT;
  const soda_manifest *manifest = soda_manifest_of(model);
  const soda_head *head = manifest->head;
  for (soda_token token; count && soda_next_token(text, length, &cursor, &token); count--) {
    soda_word word;
    int8_t signs[SODA_MAX_PROJECTION_BITS + SODA_MAX_WORD_BITS];
    uint8_t ids[SODA_MAX_CHARACTER_WIDTH];
    soda_fold(text, token, &word);
    soda_project(&word, head->projection_bits, &manifest->words, 1, signs);
    soda_character_ids(&word, head->character_width, ids);
    for (size_t i = 0; i < head->projection_bits + manifest->words.bits; i++)
      *projection++ = signs[i];
    for (size_t i = 0; i < head->character_width; i++)
      *characters++ = ids[i];
  }
  return SODA_OK;
}

/* Another runtime may give anything, even NaN. The decoder needs finite numbers. */
static void copy_scores(const float *from, size_t count, float *to) {
  for (size_t i = 0; i < count; i++)
    to[i] = soda_clamp(from[i], -1e9f, 1e9f);
}

soda_status soda_decode(const soda_model *model, const char *text, size_t length, size_t token_count,
                        const float *tag_scores, const float *intent_scores, const soda_options *given, void *workspace,
                        size_t workspace_size, soda_result *result) {
  soda_options options;
  workspace_layout l;
  soda_status status = begin(model, text, length, given, workspace, workspace_size, result, &options, &l);
  if (status != SODA_OK) return status;
  if (l.sentence.count != token_count) return SODA_INVALID_ARGUMENT;
  if (!token_count) return SODA_OK;
  const soda_manifest *manifest = soda_manifest_of(model);
  size_t tags = soda_tag_count(manifest), stride = soda_padded_rows(tags), intents = manifest->head->intent_count;
  if (!tag_scores || (intents && !intent_scores)) return SODA_INVALID_ARGUMENT;

  for (size_t t = 0; t < token_count; t++)
    copy_scores(tag_scores + t * tags, tags, l.sentence.tag_scores + t * stride);
  copy_scores(intent_scores, intents, l.sentence.intent_scores);
  soda_decode_scores(model, &l.sentence, &options, &l.decoder, result);
  return SODA_OK;
}
