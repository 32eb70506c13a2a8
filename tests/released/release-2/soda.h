/* SoDA's core: finds the intent and slots of a sentence with an exported model.
 *
 * It is freestanding C11. It never allocates, keeps no state, and reads a model in place, from mapped memory or flash.
 * Any number of threads may share a model and value lists, each with a workspace of its own.
 *
 *     soda_model model;
 *     soda_result result;
 *     if (soda_model_open(&model, file, file_size) != SODA_OK) ...
 *     size_t size = soda_workspace_size(&model, 32);
 *     if (soda_parse(&model, text, strlen(text), NULL, workspace, size, &result) != SODA_OK) ...
 *
 * Text is UTF-8 with a length, and offsets count bytes.
 */
#ifndef SODA_H
#define SODA_H

#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

#ifndef SODA_API
#if defined(__GNUC__)
#define SODA_API __attribute__((visibility("default")))
#else
#define SODA_API
#endif
#endif

#define SODA_FORMAT_VERSION 1
#define SODA_MAX_TEXT_BYTES 16384
#define SODA_MAX_TOKENS 1024
#define SODA_MAX_RANKING 5
#define SODA_MAX_COMMANDS 8

typedef enum {
  SODA_OK = 0,
  SODA_NOT_A_MODEL = 1,     /* no trace of a SoDA export */
  SODA_DAMAGED_MODEL = 2,   /* cut off, changed, or not consistent */
  SODA_NEWER_MODEL = 3,     /* needs a newer version of this library */
  SODA_NO_NETWORK = 4,      /* soda_parse on a .tflite or .onnx file: use soda_encode and soda_decode */
  SODA_INVALID_TEXT = 5,    /* not UTF-8 */
  SODA_TEXT_TOO_LONG = 6,   /* over SODA_MAX_TEXT_BYTES */
  SODA_TOO_MANY_TOKENS = 7, /* over SODA_MAX_TOKENS */
  SODA_WORKSPACE_TOO_SMALL = 8,
  SODA_INVALID_ARGUMENT = 9,
  SODA_BACKEND_FAILED = 10 /* a soda_backend said so */
} soda_status;

/* A sentence in English that says what a status means. */
SODA_API const char *soda_status_message(soda_status status);

/* The error that a binding raises for a status, such as "TextError". Gives NULL for SODA_OK. */
SODA_API const char *soda_error_name(soda_status status);

/* Not terminated by NUL. `bytes` is NULL where there is no such string. */
typedef struct {
  const char *bytes;
  size_t length;
} soda_string;

/* ---- Models ---- */

/* An open model. It points into the file, which must outlive it. There is nothing to close. */
typedef struct {
  uint64_t opaque[64];
} soda_model;

/* Checks and opens a .soda, .tflite or .onnx export. `file` must be aligned to 4 bytes.
 * After a failure the model is empty, as is one of all zeros: calls give SODA_INVALID_ARGUMENT for it, or zeros. */
SODA_API soda_status soda_model_open(soda_model *model, const void *file, size_t size);

typedef enum { SODA_FILE_NATIVE = 0, SODA_FILE_TFLITE = 1, SODA_FILE_ONNX = 2, SODA_FILE_MANIFEST = 3 } soda_file_type;

typedef enum {
  SODA_KIND_NONE = 0,
  SODA_KIND_NUMBER = 1,
  SODA_KIND_ORDINAL = 2,
  SODA_KIND_PERCENT = 3,
  SODA_KIND_DURATION = 4,
  SODA_KIND_TIME = 5,
  SODA_KIND_DATE = 6,
  SODA_KIND_MONEY = 7,
  SODA_KIND_QUANTITY = 8,
  SODA_KIND_INTERVAL = 9,
  SODA_KIND_RECURRENCE = 10
} soda_kind;

typedef struct {
  uint64_t fingerprint; /* the same for every export of one trained model */
  uint32_t format_version;
  uint32_t file_type; /* a soda_file_type */
  uint32_t intent_count;
  uint32_t slot_count;       /* a slot with two roles counts twice */
  uint32_t tag_count;        /* 2 * slot_count + 1 */
  uint32_t projection_width; /* d */
  uint32_t character_width;  /* C */
  float threshold;           /* an intent less sure than this is rejected */
} soda_model_info;

typedef struct {
  soda_string name;
  soda_string role;
  uint32_t kind; /* a soda_kind */
} soda_slot_info;

SODA_API soda_model_info soda_model_describe(const soda_model *model);
/* Both give NULL strings for an index out of range. */
SODA_API soda_string soda_model_intent(const soda_model *model, size_t index);
SODA_API soda_slot_info soda_model_slot(const soda_model *model, size_t index);

/* ---- Value lists: this phone's contacts, playlists or rooms ---- */

typedef struct {
  soda_string text;  /* what the user says; case and accents do not matter */
  soda_string value; /* what soda_slot.value then holds */
} soda_value;

typedef struct {
  soda_string slot; /* a slot's name; the list serves all its roles */
  const soda_value *values;
  size_t count;
  int closed; /* if not 0, the slot is only ever one of these values */
} soda_value_list;

/* An index of value lists for one model, in memory that the caller gives. */
typedef struct soda_values soda_values;

SODA_API size_t soda_values_size(const soda_model *model, const soda_value_list *lists, size_t list_count);

/* Copies what it needs, so `lists` may be freed afterwards. Of two values with one text, the first counts.
 * Gives SODA_INVALID_ARGUMENT for a slot that the model lacks. */
SODA_API soda_status soda_values_build(const soda_model *model, const soda_value_list *lists, size_t list_count,
                                       void *memory, size_t size, const soda_values **values);

/* ---- Parsing ---- */

/* A moment on the user's own calendar and clock. */
typedef struct {
  int32_t year, month, day, hour, minute, second; /* month and day count from 1 */
} soda_datetime;

/* Which "March 3" or "Friday" is meant: the next or the last. A slot has its own choice from training. */
typedef enum { SODA_PREFER_AS_TRAINED = 0, SODA_PREFER_FUTURE = 1, SODA_PREFER_PAST = 2 } soda_preference;

typedef struct {
  size_t size;             /* sizeof(soda_options), so that fields can be added */
  const uint32_t *intents; /* indices of the intents to choose from, or NULL for all */
  size_t intent_count;
  soda_string expect;        /* the name, or name:role, of the slot that the app has just asked for */
  float threshold;           /* below 0: the model's own */
  const soda_datetime *now;  /* without it, relative dates and times are not resolved */
  const soda_values *values; /* built for this model, or NULL */
  uint32_t prefer;           /* a soda_preference */
} soda_options;

#define SODA_OPTIONS_DEFAULT {sizeof(soda_options), NULL, 0, {NULL, 0}, -1.0f, NULL, NULL, SODA_PREFER_AS_TRAINED}

typedef struct {
  uint32_t kind; /* a soda_kind; SODA_KIND_NONE if the slot has no kind, or its text could not be resolved */
  double number; /* for a number, an ordinal, a percentage, money or a quantity; seconds for a duration */
  char iso[24];  /* for a time or a date: ISO 8601, terminated by NUL. soda_slot_details has the rest. */
} soda_resolved;

typedef struct {
  uint32_t index; /* for soda_model_slot */
  uint32_t start, end;
  float confidence;
  soda_string name;
  soda_string role;
  soda_string value; /* from the value lists or the synonyms, else the slot's own text */
  soda_resolved resolved;
} soda_slot;

typedef struct {
  uint32_t index; /* for soda_model_intent */
  float confidence;
  soda_string name;
} soda_ranked_intent;

/* Points into the model, the value lists, the text and the workspace. */
typedef struct {
  soda_string intent; /* NULL if rejected, without words, or from a model without intents */
  float confidence;   /* of ranking[0], or 0 */
  int rejected;
  size_t ranking_count;
  soda_ranked_intent ranking[SODA_MAX_RANKING];
  size_t slot_count;
  const soda_slot *slots;
} soda_result;

/* The structs above never change. What a later release adds to a result goes at the end of these two, which the library
 * lays out. If your header may be newer than the library, `size` tells which fields it has. */
typedef struct {
  size_t size;
  size_t token_count;
  size_t then_count;
  const soda_result *then; /* the sentence's further commands. Their offsets too count in the whole text. */
} soda_result_details;

typedef struct {
  size_t size;
  soda_string text; /* the slot's own words, in the sentence */
  /* These two are terminated by NUL. */
  const char *unit;          /* of money, as in ISO 4217, or of a quantity, as in CLDR; NULL if none was said */
  const char *resolved_text; /* the value of a time, a date, an interval or a recurrence; else NULL */
  int negated;               /* the user ruled this value out, as in "except the kitchen" */
} soda_slot_details;

/* Both lie in the workspace, and are found through `result->slots`, which must be as the parse left it.
 * The second gives NULL for an index out of range. */
SODA_API const soda_result_details *soda_result_details_of(const soda_result *result);
SODA_API const soda_slot_details *soda_slot_details_of(const soda_result *result, size_t index);

/* A result with an intent is also a call: the intent names the function, and these are its arguments. */
typedef enum {
  SODA_ARGUMENT_NULL = 0, /* it was not said, and the schema wants null for that */
  SODA_ARGUMENT_BOOLEAN = 1,
  SODA_ARGUMENT_NUMBER = 2,
  SODA_ARGUMENT_TEXT = 3,
  SODA_ARGUMENT_MISSING = 4 /* it is required, and has no value. Its name may be given as `expect`. */
} soda_argument_type;

typedef struct {
  size_t size;        /* set this to sizeof(soda_argument), so that fields can be added */
  uint32_t type;      /* a soda_argument_type */
  soda_string name;   /* the parameter's. Each item of a list is an argument of that name. */
  soda_string object; /* the parameter that this is a member of, or NULL */
  soda_string role;   /* the slot's, if the intent is no declared function; else NULL */
  int is_true;
  double number;
  soda_string text; /* it may point into `room` */
  char room[32];
} soda_argument;

/* Fills in one argument of the result's call, or gives 0 if `index` is past the last. The missing ones come last. */
SODA_API int soda_call_argument(const soda_model *model, const soda_result *result, size_t index,
                                soda_argument *argument);

/* The bytes of workspace that any call below needs for sentences of up to `max_tokens`. It needs no alignment. */
SODA_API size_t soda_workspace_size(const soda_model *model, size_t max_tokens);

/* Parses with the core's own engine, which needs a .soda file. `options` may be NULL. */
SODA_API soda_status soda_parse(const soda_model *model, const char *text, size_t length, const soda_options *options,
                                void *workspace, size_t workspace_size, soda_result *result);

/* ---- A typed value on its own. A core built with SODA_NO_RESOLVE lacks these two calls. ---- */

typedef struct {
  size_t size;      /* set this to sizeof(soda_typed_value), so that fields can be added */
  uint32_t kind;    /* a soda_kind; SODA_KIND_NONE if the text has no certain value */
  double number;    /* as in soda_resolved */
  const char *unit; /* terminated by NUL, or NULL. It points into the language, or into the library. */
  char text[128];   /* of a time, a date, an interval or a recurrence; terminated by NUL */
} soda_typed_value;

/* The words and customs by which a model reads values, for the kinds that its slots have. */
SODA_API soda_string soda_model_language(const soda_model *model);

/* Resolves all of `text`. `language` is aligned to 4 bytes, and its bytes are NULL for the library's own English.
 * `now` may be NULL, and `prefer` is a soda_preference. */
SODA_API soda_status soda_resolve(soda_string language, uint32_t kind, const char *text, size_t length,
                                  const soda_datetime *now, uint32_t prefer, soda_typed_value *value);

/* ---- Running the network in another runtime: count, encode, run the graph, decode ---- */

/* T, the number of tokens. It is 0 for a sentence without words: skip the graph, and decode with NULL scores. */
SODA_API soda_status soda_count_tokens(const char *text, size_t length, size_t *count);

/* Fills the graph's inputs: `projection` [T, d] and `characters` [T, C]. `token_count` must be T. */
SODA_API soda_status soda_encode(const soda_model *model, const char *text, size_t length, size_t token_count,
                                 float *projection, int32_t *characters);

/* Takes the graph's outputs for the same text: `tag_scores` [T, tag_count] and `intent_scores` [intent_count].
 * It rejects a sentence of several commands, as each needs a run of the graph. soda_host_parse makes those runs. */
SODA_API soda_status soda_decode(const soda_model *model, const char *text, size_t length, size_t token_count,
                                 const float *tag_scores, const float *intent_scores, const soda_options *options,
                                 void *workspace, size_t workspace_size, soda_result *result);

/* ---- For bindings: JSON in, JSON out ----
 *
 * Each call works in `memory`, which needs no alignment and may be NULL if `size` is 0. It gives one of:
 *
 *   SODA_OK                   The first `*length` bytes of `memory` are the reply.
 *   SODA_WORKSPACE_TOO_SMALL  Call again with `*length` bytes. That call may ask for still more.
 *   any other status          The first `*length` bytes are the message of the error that soda_error_name names.
 *
 * Requests and replies are UTF-8, and do not end in NUL. docs/bindings.md lists their fields. */

/* Replies with the model's format, fingerprint, threshold, intents and slots. */
SODA_API soda_status soda_host_describe(const soda_model *model, void *memory, size_t size, size_t *length);

/* Reads [{"slot": "contact", "closed": true, "values": {"Mum": "id-17"}}, {"slot": "room", "values": ["Snug"]}] as
 * the lists that soda_values_size and soda_values_build take. They lie in `memory`, and the reply is empty. */
SODA_API soda_status soda_host_read_lists(const soda_model *model, const char *request, size_t request_length,
                                          const soda_value_list **lists, size_t *list_count, void *memory, size_t size,
                                          size_t *length);

/* Runs the graph of a .tflite or .onnx file on T tokens, at least one: from `projection` [T, d] and `characters` [T, C]
 * to `tag_scores` [T, tag_count] and `intent_scores` [intent_count, or 1 if that is 0]. Gives 0 if it succeeded.
 * It is called once for each command of a sentence. */
typedef int (*soda_backend)(void *context, size_t token_count, const float *projection, const int32_t *characters,
                            float *tag_scores, float *intent_scores);

/* Takes {"text": "call Mum"} and any options by name, and replies with the JSON of `soda parse --json`.
 * `values` may be NULL. Without a `backend`, the core's own engine runs. */
SODA_API soda_status soda_host_parse(const soda_model *model, const soda_values *values, const char *request,
                                     size_t request_length, soda_backend backend, void *context, void *memory,
                                     size_t size, size_t *length);

/* The instruction set that the engine uses on this processor, such as "avx2" or "portable". */
SODA_API const char *soda_instruction_set(void);

#ifdef __cplusplus
}
#endif
#endif
