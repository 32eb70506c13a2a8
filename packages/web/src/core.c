/* The WebAssembly module's side of core.ts. Each instance of the module holds one model.
 *
 * Like Python's binding it skips the host layer's JSON, whose reader and writer would be a twentieth of the download.
 * Options are set by name, and results are written field by field, straight into JavaScript's objects. */
#include "host/fields.h"
#include "host/options.h"
#include "model/kinds.h"
#include "pipeline/parse.h"

#define EXPORTED(name) __attribute__((export_name(name)))
#define IMPORTED(name) __attribute__((import_module("js"), import_name(name)))

static soda_model model;

/* ---- Memory: the core's own data, the model, and then what each call takes ---- */

enum { PAGE_BYTES = 65536 };

extern char __heap_base; /* from the linker */
static soda_arena heap = {(uintptr_t)&__heap_base};

/* Gives up all that was taken from `address` on. */
EXPORTED("release") void web_release(uintptr_t address) { heap.next = address; }

/* It traps if the browser has no more memory to give. */
EXPORTED("takeUnaligned") void *web_take_unaligned(size_t size) {
  void *taken = (void *)heap.next;
  heap.next += size;
  size_t pages = __builtin_wasm_memory_size(0), needed = heap.next / PAGE_BYTES + 1;
  if (needed > pages && __builtin_wasm_memory_grow(0, needed - pages) == SIZE_MAX) __builtin_trap();
  return taken;
}

EXPORTED("take") void *web_take(size_t size) {
  soda_take(&heap, 0);
  return web_take_unaligned(size);
}

/* ---- Errors ---- */

/* JavaScript throws it once the call has returned. An exception from here would leave the stack pointer behind. */
IMPORTED("fail") void js_fail(const char *name, const char *message);

static int succeeded(soda_status status) {
  if (status != SODA_OK) js_fail(soda_error_name(status), soda_status_message(status));
  return status == SODA_OK;
}

static int is_right(soda_mistake mistake) {
  if (!mistake.type) return 1;
  soda_buffer measured = {0};
  soda_append_mistake(&measured, &model, mistake);
  soda_buffer message = {web_take(measured.length + 1), measured.length + 1, 0};
  soda_append_mistake(&message, &model, mistake);
  soda_append_byte(&message, 0);
  js_fail(soda_error_name(SODA_INVALID_ARGUMENT), message.bytes);
  return 0;
}

/* ---- Results ---- */

IMPORTED("open") void js_open(const char *field, int is_list);
IMPORTED("close") void js_close(void);
IMPORTED("key") void js_key(const char *name, size_t name_length, const char *role, size_t role_length);
IMPORTED("string") void js_string(const char *field, const char *bytes, size_t length);
IMPORTED("boolean") void js_boolean(const char *field, int value);
IMPORTED("number") void js_number(const char *field, double value);

static void give_record(soda_writer *out, const char *field, const char *type) { js_open(field, 0); }

static void give_list(soda_writer *out, const char *field, size_t count) { js_open(field, 1); }

static void give_end(soda_writer *out) { js_close(); }

static void give_key(soda_writer *out, soda_string name, soda_string role) {
  js_key(name.bytes, name.length, role.bytes, role.length);
}

static void give_string(soda_writer *out, const char *field, soda_string value) {
  js_string(field, value.bytes, value.length);
}

static void give_label(soda_writer *out, const char *field, soda_string value, size_t index) {
  js_string(field, value.bytes, value.length);
}

static void give_boolean(soda_writer *out, const char *field, int value) { js_boolean(field, value); }

static void give_integer(soda_writer *out, const char *field, int64_t value) { js_number(field, (double)value); }

static void give_float32(soda_writer *out, const char *field, float value) { js_number(field, value); }

static void give_float64(soda_writer *out, const char *field, double value) { js_number(field, value); }

static soda_writer to_javascript = {
    .open_record = give_record,
    .open_list = give_list,
    .close = give_end,
    .key = give_key,
    .string = give_string,
    .label = give_label,
    .boolean = give_boolean,
    .integer = give_integer,
    .float32 = give_float32,
    .float64 = give_float64,
};

/* ---- The model ---- */

/* Gives its description. */
EXPORTED("open") void web_open(const void *file, size_t size) {
  if (succeeded(soda_model_open(&model, file, size))) soda_write_description(&to_javascript, &model);
}

/* ---- Options, for the next parse or typed value ---- */

static soda_named_options named_options;
static const soda_option *found_option;

EXPORTED("clearOptions") void web_clear_options(void) {
  named_options = soda_take_named_options(&model, &heap);
  web_take(0); /* grows the memory to hold them */
}

/* Gives its soda_option_type. */
EXPORTED("findOption") int web_find_option(const char *name, size_t length) {
  return is_right(soda_find_option((soda_string){name, length}, &found_option)) ? (int)found_option->type : -1;
}

/* Sets the one that was last found. It reads only the arguments of its type. */
EXPORTED("setOption")
void web_set_option(const char *text, size_t length, float number, int year, int month, int day, int hour, int minute,
                    int second) {
  soda_option_value value = {.text = {text, length}, .number = number};
  value.moment = (soda_datetime){year, month, day, hour, minute, second};
  is_right(found_option->set(&named_options, &value));
}

/* ---- Value lists: begin, add each list followed by its values, and build ---- */

static soda_value_list *first_list, *next_list;
static soda_value *next_value;

EXPORTED("beginLists") void web_begin_lists(size_t list_count, size_t value_count) {
  first_list = next_list = web_take(list_count * sizeof *next_list);
  next_value = web_take(value_count * sizeof *next_value);
}

EXPORTED("addList") void web_add_list(const char *slot, size_t length, size_t count, int closed) {
  *next_list = (soda_value_list){{slot, length}, next_value, count, closed};
  is_right(soda_check_slot_name(&model, next_list++->slot));
}

EXPORTED("addValue") void web_add_value(const char *text, size_t text_length, const char *value, size_t value_length) {
  *next_value++ = (soda_value){{text, text_length}, {value, value_length}};
}

/* It takes memory for nothing but the index. */
EXPORTED("buildIndex") const soda_values *web_build_index(void) {
  size_t count = (size_t)(next_list - first_list), size = soda_values_size(&model, first_list, count);
  const soda_values *index = NULL;
  succeeded(soda_values_build(&model, first_list, count, web_take(size), size, &index));
  return index;
}

/* ---- Sentences ---- */

static soda_parsing parsing_of(soda_string text) {
  size_t tokens = 0;
  soda_count_tokens(text.bytes, text.length, &tokens); /* if this fails, so does the parse */
  size_t size = soda_workspace_size(&model, tokens);
  return (soda_parsing){.model = &model, .workspace = web_take(size), .workspace_size = size};
}

EXPORTED("parse") void web_parse(const char *bytes, size_t length, const soda_values *index) {
  soda_string text = {bytes, length};
  soda_parsing parsing = parsing_of(text);
  named_options.options.values = index;
  parsing.options = &named_options.options;
  soda_result result;
  if (succeeded(soda_parse_with(&parsing, text, &result)))
    soda_write_parse(&to_javascript, &model, text, named_options.unit, &result);
}

/* Gives the value and its unit, or null. */
EXPORTED("resolve") void web_resolve(const char *text, size_t length, uint32_t kind, int in_models_language) {
  soda_string language = in_models_language ? soda_model_language(&model) : SODA_NO_STRING;
  const soda_options *options = &named_options.options;
  soda_typed_value value = {.size = sizeof value};
  if (!succeeded(soda_resolve(language, kind, text, length, options->now, options->prefer, &value))) return;
  if (!value.kind) {
    js_string(NULL, NULL, 0);
    return;
  }
  js_open(NULL, 0);
  if (soda_kind_is_temporal(kind)) {
    give_string(NULL, "value", soda_string_of(value.text));
  } else {
    js_number("value", value.number);
  }
  give_string(NULL, "unit", value.unit ? soda_string_of(value.unit) : SODA_NO_STRING);
  js_close();
}

static void give_range(size_t start, size_t end) {
  js_open(NULL, 1);
  js_number(NULL, start);
  js_number(NULL, end);
  js_close();
}

/* Gives the bytes of the tokens and, if there are several, of the commands. The page of `soda export --web` corrects a
 * parse by them. */
EXPORTED("split") void web_split(const char *bytes, size_t length) {
  soda_string text = {bytes, length};
  soda_parsing parsing = parsing_of(text);
  soda_token *tokens = web_take(SODA_MAX_TOKENS * sizeof *tokens);
  soda_command commands[SODA_MAX_COMMANDS];
  size_t token_count, command_count;
  if (!succeeded(soda_commands_of(&parsing, text, commands, &command_count))) return;
  soda_tokenize(bytes, length, tokens, SODA_MAX_TOKENS, &token_count);
  js_open(NULL, 1);
  js_open(NULL, 1);
  for (size_t i = 0; i < token_count; i++)
    give_range(tokens[i].start, tokens[i].end);
  js_close();
  js_open(NULL, 1);
  for (size_t i = 0; command_count > 1 && i < command_count; i++)
    give_range(commands[i].start, commands[i].end);
  js_close();
  js_close();
}
