#include "request.h"

SODA_BEGIN_SMALL

/* ---- A sentence and its options ---- */

/* Reads 2026-03-11T14:20:05. A time zone is refused: the core knows none, and would take "Z" for the user's own. */
static int read_local_time(soda_string text, soda_datetime *moment) {
  static const struct {
    char ends_with;
    int32_t least, most;
  } parts[] = {{'-', 1, 999999}, {'-', 1, 12}, {'T', 1, 31}, {':', 0, 23}, {':', 0, 59}, {0, 0, 60}};
  int32_t numbers[6];
  size_t at = 0;
  for (size_t i = 0; i < 6; i++) {
    size_t start = at;
    numbers[i] = 0;
    while (at < text.length && text.bytes[at] >= '0' && text.bytes[at] <= '9' && numbers[i] <= parts[i].most)
      numbers[i] = 10 * numbers[i] + (text.bytes[at++] - '0');
    if (at == start || numbers[i] < parts[i].least || numbers[i] > parts[i].most) return 0;
    if (parts[i].ends_with && (at == text.length || text.bytes[at++] != parts[i].ends_with)) return 0;
  }
  *moment = (soda_datetime){numbers[0], numbers[1], numbers[2], numbers[3], numbers[4], numbers[5]};
  return at == text.length;
}

static soda_mistake wrong_type(const soda_option *option) {
  const char *wanted = "' must be a string.";
  if (option->type == SODA_TEXTS_OPTION) wanted = "' must be a list of strings.";
  if (option->type == SODA_NUMBER_OPTION) wanted = "' must be a number.";
  if (option->type == SODA_MOMENT_OPTION) wanted = "' must be a local time, such as 2026-03-11T14:20:05.";
  return soda_other_mistake("The option '", soda_string_of(option->name), wanted);
}

static soda_mistake read_texts_option(soda_json_reader *json, soda_named_options *named, const soda_option *option) {
  soda_option_value value = {0};
  soda_mistake mistake = option->set(named, &value);
  soda_json_expect(json, "[");
  while (!mistake.type && soda_json_next_item(json)) {
    value.text = soda_json_string(json);
    mistake = option->set(named, &value);
  }
  return json->failed ? wrong_type(option) : mistake;
}

static soda_mistake read_option(soda_json_reader *json, soda_named_options *named, soda_string name) {
  const soda_option *option;
  soda_mistake mistake = soda_find_option(name, &option);
  if (mistake.type || soda_json_takes(json, "null")) return mistake;
  if (option->type == SODA_TEXTS_OPTION) return read_texts_option(json, named, option);

  soda_option_value value = {0};
  value.text = option->type == SODA_NUMBER_OPTION ? soda_json_number(json, &value.number) : soda_json_string(json);
  if (option->type == SODA_MOMENT_OPTION && !read_local_time(value.text, &value.moment)) return wrong_type(option);
  return json->failed ? wrong_type(option) : option->set(named, &value);
}

static soda_mistake wrong_form(const char *example) {
  return soda_other_mistake("The request must be JSON such as ", soda_string_of(example), ".");
}

soda_mistake soda_read_parse_request(soda_json_reader *json, soda_named_options *named, soda_string *text) {
  *text = SODA_NO_STRING;
  soda_json_expect(json, "{");
  for (soda_string name; soda_json_next_field(json, &name);) {
    if (soda_string_is(name, "text")) {
      *text = soda_json_string(json);
      continue;
    }
    soda_mistake mistake = read_option(json, named, name);
    if (mistake.type) return mistake;
  }
  return soda_json_ends(json) && text->bytes ? SODA_ALL_RIGHT : wrong_form("{\"text\": \"call Mum\"}");
}

/* ---- Value lists ---- */

static void add_requested_value(soda_requested_lists *requested, soda_string text, soda_string value) {
  if (requested->values) requested->values[requested->value_count] = (soda_value){text, value};
  requested->value_count++;
}

/* Either a list of texts, or an object from each text to its value. */
static void read_listed_values(soda_json_reader *json, soda_requested_lists *requested) {
  soda_string text;
  if (soda_json_takes(json, "[")) {
    while (soda_json_next_item(json)) {
      text = soda_json_string(json);
      add_requested_value(requested, text, text);
    }
    return;
  }
  soda_json_expect(json, "{");
  while (soda_json_next_field(json, &text))
    add_requested_value(requested, text, soda_json_string(json));
}

static soda_value_list read_list(soda_json_reader *json, soda_requested_lists *requested) {
  soda_value_list list = {0};
  size_t first = requested->value_count;
  soda_json_expect(json, "{");
  for (soda_string name; soda_json_next_field(json, &name);) {
    if (soda_string_is(name, "slot")) {
      list.slot = soda_json_string(json);
    } else if (soda_string_is(name, "values")) {
      read_listed_values(json, requested);
    } else if (soda_string_is(name, "closed")) {
      list.closed = soda_json_takes(json, "true");
      if (!list.closed) soda_json_expect(json, "false");
    } else {
      json->failed = 1;
    }
  }
  if (!list.slot.bytes) json->failed = 1;
  list.values = requested->values ? requested->values + first : NULL;
  list.count = requested->value_count - first;
  return list;
}

soda_mistake soda_read_lists_request(soda_json_reader *json, const soda_model *model, soda_requested_lists *requested) {
  requested->list_count = 0;
  requested->value_count = 0;
  soda_json_expect(json, "[");
  while (soda_json_next_item(json)) {
    soda_value_list list = read_list(json, requested);
    if (json->failed) break;
    soda_mistake mistake = soda_check_slot_name(model, list.slot);
    if (mistake.type) return mistake;
    if (requested->lists) requested->lists[requested->list_count] = list;
    requested->list_count++;
  }
  return soda_json_ends(json) ? SODA_ALL_RIGHT : wrong_form("[{\"slot\": \"contact\", \"values\": [\"Mum\"]}]");
}

SODA_END_SMALL
