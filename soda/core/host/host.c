/* The soda_host_ calls of soda.h: JSON in, and JSON or a message out. */
#include "../model/manifest.h"
#include "../pipeline/parse.h"
#include "fields.h"
#include "request.h"

SODA_BEGIN_SMALL

/* A call that asks for more memory adds this for its reply, which is enough for nearly any. */
enum { USUAL_REPLY_BYTES = 8192 };

/* The caller's memory. A call takes what it works in from the front, and writes its reply behind that. */
typedef struct {
  char *start;
  size_t size;
  soda_arena arena;
  size_t *length; /* where the caller wants the reply's length, or else the size to call again with */
} host_memory;

static host_memory host_memory_of(void *memory, size_t size, size_t *length) {
  *length = 0;
  return (host_memory){memory, memory ? size : 0, {(uintptr_t)memory}, length};
}

static size_t taken_bytes(const host_memory *memory) { return memory->arena.next - (uintptr_t)memory->start; }

static int is_overdrawn(const host_memory *memory) { return !memory->size || taken_bytes(memory) > memory->size; }

static soda_status ask_for_more(const host_memory *memory, size_t reply_bytes) {
  /* The next memory may lie at an address that needs more padding. */
  *memory->length = taken_bytes(memory) + SODA_ALIGNMENT + reply_bytes;
  return SODA_WORKSPACE_TOO_SMALL;
}

static soda_buffer begin_reply(const host_memory *memory) {
  if (is_overdrawn(memory)) return (soda_buffer){NULL, 0, 0};
  return (soda_buffer){memory->start + taken_bytes(memory), memory->size - taken_bytes(memory), 0};
}

/* Moves the reply to the front, where the caller looks for it. */
static soda_status end_reply(const host_memory *memory, const soda_buffer *reply, soda_status status) {
  if (reply->length > reply->capacity) return ask_for_more(memory, reply->length);
  for (size_t i = 0; i < reply->length; i++)
    memory->start[i] = reply->bytes[i];
  *memory->length = reply->length;
  return status;
}

static soda_status reply_with_status(host_memory *memory, soda_status status) {
  memory->arena.next = (uintptr_t)memory->start;
  soda_buffer reply = begin_reply(memory);
  soda_append_literal(&reply, soda_status_message(status));
  return end_reply(memory, &reply, status);
}

static soda_status reply_with_mistake(const host_memory *memory, const soda_model *model, soda_mistake mistake) {
  soda_buffer reply = begin_reply(memory);
  soda_append_mistake(&reply, model, mistake);
  return end_reply(memory, &reply, SODA_INVALID_ARGUMENT);
}

soda_status soda_host_describe(const soda_model *model, void *bytes, size_t size, size_t *length) {
  if (!length) return SODA_INVALID_ARGUMENT;
  host_memory memory = host_memory_of(bytes, size, length);
  if (!soda_is_open(model)) return reply_with_status(&memory, SODA_INVALID_ARGUMENT);
  soda_buffer reply = begin_reply(&memory);
  soda_json_writer json = soda_json_writer_into(&reply);
  soda_write_description(&json.writer, model);
  return end_reply(&memory, &reply, SODA_OK);
}

soda_status soda_host_read_lists(const soda_model *model, const char *request, size_t request_length,
                                 const soda_value_list **lists, size_t *list_count, void *bytes, size_t size,
                                 size_t *length) {
  if (!length) return SODA_INVALID_ARGUMENT;
  host_memory memory = host_memory_of(bytes, size, length);
  if (!soda_is_open(model) || !request || !lists || !list_count)
    return reply_with_status(&memory, SODA_INVALID_ARGUMENT);
  char *strings = SODA_TAKE(&memory.arena, char, request_length);
  if (is_overdrawn(&memory)) return ask_for_more(&memory, USUAL_REPLY_BYTES);

  /* The first reading checks and counts, and the second fills in. */
  const soda_json_reader start = soda_json_reader_of((soda_string){request, request_length}, strings);
  soda_json_reader json = start;
  soda_requested_lists requested = {0};
  soda_mistake mistake = soda_read_lists_request(&json, model, &requested);
  if (mistake.type) return reply_with_mistake(&memory, model, mistake);
  /* Where size_t has 32 bits, the sizes below could otherwise wrap around. */
  if (requested.list_count + requested.value_count > SIZE_MAX / 4 / sizeof(soda_value))
    return reply_with_status(&memory, SODA_INVALID_ARGUMENT);
  requested.lists = SODA_TAKE(&memory.arena, soda_value_list, requested.list_count);
  requested.values = SODA_TAKE(&memory.arena, soda_value, requested.value_count);
  if (is_overdrawn(&memory)) return ask_for_more(&memory, 0);
  json = start;
  soda_read_lists_request(&json, model, &requested);
  *lists = requested.lists;
  *list_count = requested.list_count;
  return SODA_OK;
}

/* Scores each command with the caller's backend. */
typedef struct {
  soda_scorer scorer; /* first, so that a pointer to it is a pointer to the whole */
  const soda_model *model;
  soda_backend backend;
  void *context;
  float *projection;    /* [T, d] */
  int32_t *characters;  /* [T, C] */
  float *tag_scores;    /* [T, tags] */
  float *intent_scores; /* [intents], or one if the model has none */
} graph_scorer;

static int run_graph(soda_scorer *scorer, soda_string command, size_t tokens) {
  const graph_scorer *graph = (const graph_scorer *)scorer;
  soda_encode(graph->model, command.bytes, command.length, tokens, graph->projection, graph->characters);
  return !graph->backend(graph->context, tokens, graph->projection, graph->characters, graph->tag_scores,
                         graph->intent_scores);
}

static void take_graph_tensors(graph_scorer *graph, size_t tokens, soda_arena *arena) {
  soda_model_info info = soda_model_describe(graph->model);
  graph->projection = SODA_TAKE(arena, float, tokens * info.projection_width);
  graph->characters = SODA_TAKE(arena, int32_t, tokens * info.character_width);
  graph->tag_scores = SODA_TAKE(arena, float, tokens * info.tag_count);
  graph->intent_scores = SODA_TAKE(arena, float, info.intent_count ? info.intent_count : 1);
  graph->scorer = (soda_scorer){run_graph, graph->tag_scores, graph->intent_scores};
}

/* Gives SODA_WORKSPACE_TOO_SMALL if it has overdrawn the memory. */
static soda_status parse_in(host_memory *memory, const soda_named_options *named, soda_string text,
                            soda_backend backend, void *backend_context, soda_result *result) {
  size_t tokens;
  soda_status status = soda_count_tokens(text.bytes, text.length, &tokens);
  if (status != SODA_OK) return status;
  graph_scorer graph = {.model = named->model, .backend = backend, .context = backend_context};
  size_t size = soda_workspace_size(named->model, tokens);
  void *workspace = soda_take(&memory->arena, size);
  if (backend) take_graph_tensors(&graph, tokens, &memory->arena);
  if (is_overdrawn(memory)) return SODA_WORKSPACE_TOO_SMALL;
  const soda_parsing parsing = {named->model, &named->options, backend ? &graph.scorer : NULL, workspace, size, NULL};
  return soda_parse_with(&parsing, text, result);
}

soda_status soda_host_parse(const soda_model *model, const soda_values *values, const char *request,
                            size_t request_length, soda_backend backend, void *backend_context, void *bytes,
                            size_t size, size_t *length) {
  if (!length) return SODA_INVALID_ARGUMENT;
  host_memory memory = host_memory_of(bytes, size, length);
  if (!soda_is_open(model) || !request) return reply_with_status(&memory, SODA_INVALID_ARGUMENT);
  char *strings = SODA_TAKE(&memory.arena, char, request_length);
  soda_named_options named = soda_take_named_options(model, &memory.arena);
  if (is_overdrawn(&memory)) return ask_for_more(&memory, USUAL_REPLY_BYTES);

  soda_string text;
  soda_json_reader reader = soda_json_reader_of((soda_string){request, request_length}, strings);
  soda_mistake mistake = soda_read_parse_request(&reader, &named, &text);
  if (mistake.type) return reply_with_mistake(&memory, model, mistake);
  named.options.values = values;

  soda_result result;
  soda_status status = parse_in(&memory, &named, text, backend, backend_context, &result);
  if (status == SODA_WORKSPACE_TOO_SMALL) return ask_for_more(&memory, USUAL_REPLY_BYTES);
  if (status != SODA_OK) return reply_with_status(&memory, status);

  soda_buffer reply = begin_reply(&memory);
  soda_json_writer writer = soda_json_writer_into(&reply);
  soda_write_parse(&writer.writer, model, text, named.unit, &result);
  return end_reply(&memory, &reply, SODA_OK);
}

SODA_END_SMALL
