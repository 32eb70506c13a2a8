#include "messages.h"

#include <stdlib.h>
#include <string.h>

#define NONE UINT32_MAX

static const soda_reply no_memory = {NULL, 0};

static size_t words(size_t bytes) { return (bytes + 3) / 4; }

static uint32_t take(const uint32_t **at) { return *(*at)++; }

static soda_string take_string(const uint32_t **at) {
  uint32_t length = take(at);
  if (length == NONE) return (soda_string){NULL, 0};
  soda_string string = {(const char *)*at, length};
  *at += words(length);
  return string;
}

/* While `bytes` is NULL, this only adds up the size. */
static void put_bytes(soda_reply *reply, const void *bytes, size_t size) {
  if (reply->bytes && size) memcpy(reply->bytes + reply->size / 4, bytes, size);
  reply->size += 4 * words(size);
}

static void put(soda_reply *reply, size_t number) { put_bytes(reply, &(uint32_t){(uint32_t)number}, 4); }

static void put_string(soda_reply *reply, soda_string string) {
  put(reply, string.bytes ? string.length : NONE);
  put_bytes(reply, string.bytes, string.length);
}

/* An empty reply with room for `size` bytes. */
static soda_reply reserve(size_t size) { return (soda_reply){calloc(1, size), 0}; }

static soda_reply short_reply(soda_status status, size_t number) {
  soda_reply reply = reserve(8);
  put(&reply, status);
  if (status == SODA_OK) put(&reply, number);
  return reply;
}

static void put_description(soda_reply *reply, const soda_model *model) {
  soda_model_info info = soda_model_describe(model);
  put(reply, SODA_OK);
  put_bytes(reply, &info.fingerprint, 8);
  put(reply, info.file_type);
  put(reply, info.projection_width);
  put(reply, info.character_width);
  put_bytes(reply, &info.threshold, 4);
  put(reply, info.intent_count);
  for (size_t i = 0; i < info.intent_count; i++)
    put_string(reply, soda_model_intent(model, i));
  put(reply, info.slot_count);
  for (size_t i = 0; i < info.slot_count; i++) {
    soda_slot_info slot = soda_model_slot(model, i);
    put_string(reply, slot.name);
    put_string(reply, slot.role);
    put(reply, slot.kind);
  }
}

soda_reply soda_reply_describe(const soda_model *model) {
  soda_reply reply = {NULL, 0};
  put_description(&reply, model);
  reply = reserve(reply.size);
  put_description(&reply, model);
  return reply;
}

soda_reply soda_reply_encode(const soda_model *model, const uint32_t *request) {
  soda_string text = take_string(&request);
  size_t tokens;
  soda_status status = soda_count_tokens(text.bytes, text.length, &tokens);
  if (status != SODA_OK) return short_reply(status, 0);
  soda_model_info info = soda_model_describe(model);
  size_t size = 4 * (2 + tokens * (info.projection_width + info.character_width));
  uint32_t *reply = malloc(size);
  if (!reply) return no_memory;
  uint32_t *projection = reply + 2, *characters = projection + tokens * info.projection_width;
  reply[0] = soda_encode(model, text.bytes, text.length, tokens, (float *)projection, (int32_t *)characters);
  reply[1] = (uint32_t)tokens;
  return (soda_reply){reply, size};
}

static int take_list(const uint32_t **at, soda_value_list *list) {
  list->slot = take_string(at);
  list->closed = (int)take(at);
  list->count = take(at);
  soda_value *values = calloc(list->count + 1, sizeof *values);
  for (size_t i = 0; values && i < list->count; i++) {
    values[i].text = take_string(at);
    values[i].value = take_string(at);
  }
  return (list->values = values) != NULL;
}

static soda_reply index_lists(const soda_model *model, const soda_value_list *lists, size_t count, char *memory,
                              size_t size) {
  if (!memory) {
    size = soda_values_size(model, lists, count);
    return short_reply(size ? SODA_OK : SODA_INVALID_ARGUMENT, size);
  }
  const soda_values *values;
  soda_status status = soda_values_build(model, lists, count, memory, size, &values);
  return short_reply(status, status == SODA_OK ? (size_t)((const char *)values - memory) : 0);
}

soda_reply soda_reply_index(const soda_model *model, const uint32_t *request, void *memory, size_t size) {
  size_t count = take(&request), taken = 0;
  soda_value_list *lists = calloc(count + 1, sizeof *lists);
  if (!lists) return no_memory;
  while (taken < count && take_list(&request, &lists[taken]))
    taken++;
  soda_reply reply = taken == count ? index_lists(model, lists, count, memory, size) : no_memory;
  for (size_t i = 0; i < taken; i++)
    free((void *)lists[i].values);
  free(lists);
  return reply;
}

static void take_options(const uint32_t **at, soda_options *options, soda_datetime *now) {
  uint32_t intents = take(at);
  if (intents != NONE) {
    options->intents = *at;
    options->intent_count = intents;
    *at += intents;
  }
  options->expect = take_string(at);
  memcpy(&options->threshold, (*at)++, 4);
  if (take(at)) {
    options->now = memcpy(now, *at, sizeof *now);
    *at += words(sizeof *now);
  }
}

static void put_slot(soda_reply *reply, const soda_slot *slot, const char *text) {
  const soda_resolved *resolved = &slot->resolved;
  put(reply, slot->index);
  put(reply, slot->start);
  put(reply, slot->end);
  put_bytes(reply, &slot->confidence, 4);
  put_string(reply, slot->value.bytes == text + slot->start ? (soda_string){NULL, 0} : slot->value);
  put(reply, resolved->kind);
  if (resolved->kind >= SODA_KIND_TIME)
    put_string(reply, (soda_string){resolved->iso, strlen(resolved->iso)});
  else if (resolved->kind)
    put_bytes(reply, &resolved->number, 8);
}

static void put_result(soda_reply *reply, const soda_result *result, const char *text) {
  put(reply, SODA_OK);
  put(reply, result->rejected != 0);
  put(reply, result->intent.bytes != NULL);
  put(reply, result->ranking_count);
  for (size_t i = 0; i < result->ranking_count; i++) {
    put(reply, result->ranking[i].index);
    put_bytes(reply, &result->ranking[i].confidence, 4);
  }
  put(reply, result->slot_count);
  for (size_t i = 0; i < result->slot_count; i++)
    put_slot(reply, &result->slots[i], text);
}

soda_reply soda_reply_parse(const soda_model *model, const uint32_t *request, const soda_values *values) {
  soda_string text = take_string(&request);
  soda_options options = SODA_OPTIONS_DEFAULT;
  soda_datetime now;
  take_options(&request, &options, &now);
  options.values = values;
  uint32_t scored = take(&request);

  size_t tokens = scored;
  soda_status status = scored == NONE ? soda_count_tokens(text.bytes, text.length, &tokens) : SODA_OK;
  if (status != SODA_OK) return short_reply(status, 0);
  size_t size = soda_workspace_size(model, tokens);
  void *workspace = malloc(size);
  if (!workspace) return no_memory;

  soda_result result;
  if (scored == NONE) {
    status = soda_parse(model, text.bytes, text.length, &options, workspace, size, &result);
  } else {
    const float *tags = (const float *)request, *intents = tags + tokens * soda_model_describe(model).tag_count;
    status = soda_decode(model, text.bytes, text.length, tokens, tags, intents, &options, workspace, size, &result);
  }
  soda_reply reply = {NULL, 0};
  if (status == SODA_OK) {
    put_result(&reply, &result, text.bytes);
    reply = reserve(reply.size);
    put_result(&reply, &result, text.bytes);
  } else {
    reply = short_reply(status, 0);
  }
  free(workspace);
  return reply;
}
