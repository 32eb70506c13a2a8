#include "decimal.h"
#include "writer.h"

SODA_BEGIN_SMALL

/* Writes what comes before any value, and gives the buffer for the value itself. */
static soda_buffer *begin_json_value(soda_writer *out, const char *field) {
  soda_json_writer *json = (soda_json_writer *)out;
  if (json->needs_comma) soda_append_literal(json->buffer, ", ");
  json->needs_comma = 1;
  if (field) {
    soda_append_byte(json->buffer, '"');
    soda_append_literal(json->buffer, field);
    soda_append_literal(json->buffer, "\": ");
  }
  return json->buffer;
}

static void open_json(soda_writer *out, const char *field, char opener, char closer) {
  soda_json_writer *json = (soda_json_writer *)out;
  soda_append_byte(begin_json_value(out, field), opener);
  json->closers[json->depth++] = closer;
  json->needs_comma = 0;
}

static void open_json_record(soda_writer *out, const char *field, const char *type) {
  (void)type;
  open_json(out, field, '{', '}');
}

static void open_json_list(soda_writer *out, const char *field, size_t count) {
  (void)count;
  open_json(out, field, '[', ']');
}

static void close_json(soda_writer *out) {
  soda_json_writer *json = (soda_json_writer *)out;
  soda_append_byte(json->buffer, json->closers[--json->depth]);
  json->needs_comma = 1;
}

static void append_escaped(soda_buffer *buffer, uint8_t byte) {
  switch (byte) {
    case '"': soda_append_literal(buffer, "\\\""); break;
    case '\\': soda_append_literal(buffer, "\\\\"); break;
    case '\b': soda_append_literal(buffer, "\\b"); break;
    case '\f': soda_append_literal(buffer, "\\f"); break;
    case '\n': soda_append_literal(buffer, "\\n"); break;
    case '\r': soda_append_literal(buffer, "\\r"); break;
    case '\t': soda_append_literal(buffer, "\\t"); break;
    default:
      soda_append_literal(buffer, "\\u00");
      soda_append_byte(buffer, SODA_HEX_DIGITS[byte / 16]);
      soda_append_byte(buffer, SODA_HEX_DIGITS[byte % 16]);
  }
}

static void append_json_text(soda_buffer *buffer, soda_string value) {
  for (size_t i = 0; i < value.length; i++) {
    uint8_t byte = (uint8_t)value.bytes[i];
    if (byte < ' ' || byte == '"' || byte == '\\') {
      append_escaped(buffer, byte);
    } else {
      soda_append_byte(buffer, (char)byte);
    }
  }
}

static void write_json_string(soda_writer *out, const char *field, soda_string value) {
  soda_buffer *buffer = begin_json_value(out, field);
  if (!value.bytes) {
    soda_append_literal(buffer, "null");
    return;
  }
  soda_append_literal(buffer, "\"");
  append_json_text(buffer, value);
  soda_append_literal(buffer, "\"");
}

static void write_json_key(soda_writer *out, soda_string name, soda_string role) {
  soda_buffer *buffer = begin_json_value(out, NULL);
  soda_append_literal(buffer, "\"");
  append_json_text(buffer, name);
  if (role.bytes) soda_append_literal(buffer, ":");
  append_json_text(buffer, role);
  soda_append_literal(buffer, "\": ");
  ((soda_json_writer *)out)->needs_comma = 0;
}

static void write_json_label(soda_writer *out, const char *field, soda_string value, size_t index) {
  (void)index;
  write_json_string(out, field, value);
}

static void write_json_boolean(soda_writer *out, const char *field, int value) {
  soda_append_literal(begin_json_value(out, field), value ? "true" : "false");
}

static void write_json_integer(soda_writer *out, const char *field, int64_t value) {
  soda_append_integer(begin_json_value(out, field), value);
}

static void write_json_float32(soda_writer *out, const char *field, float value) {
  soda_append_float(begin_json_value(out, field), value);
}

static void write_json_float64(soda_writer *out, const char *field, double value) {
  soda_append_double(begin_json_value(out, field), value);
}

soda_json_writer soda_json_writer_into(soda_buffer *buffer) {
  soda_writer writer = {
      .open_record = open_json_record,
      .open_list = open_json_list,
      .close = close_json,
      .key = write_json_key,
      .string = write_json_string,
      .label = write_json_label,
      .boolean = write_json_boolean,
      .integer = write_json_integer,
      .float32 = write_json_float32,
      .float64 = write_json_float64,
  };
  return (soda_json_writer){.writer = writer, .buffer = buffer};
}

SODA_END_SMALL
