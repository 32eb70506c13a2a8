/* Reads JSON from front to back, for a caller that knows what should come next. It builds no tree, and never recurses.
 */
#ifndef SODA_JSON_READER_H
#define SODA_JSON_READER_H

#include "../base/strings.h"

/* After anything unexpected, `failed` is set, lists and objects end, and values are empty. */
typedef struct {
  const char *at, *end;
  char *strings;     /* where the next string goes. Together they need no more room than the JSON has bytes. */
  int is_first_item; /* a list or an object has just been opened */
  int failed;
} soda_json_reader;

soda_json_reader soda_json_reader_of(soda_string json, char *strings);

/* Takes `word`, such as "null" or "[", if it comes next. */
int soda_json_takes(soda_json_reader *json, const char *word);

/* Takes `word`, or fails. */
void soda_json_expect(soda_json_reader *json, const char *word);

/* Each moves to the next item of the open list or object, or takes its end and gives 0. */
int soda_json_next_item(soda_json_reader *json);
int soda_json_next_field(soda_json_reader *json, soda_string *name);

/* Without its escapes. It is not checked: a lone surrogate gives bytes that are not UTF-8. */
soda_string soda_json_string(soda_json_reader *json);

/* Gives the number as it is spelled. */
soda_string soda_json_number(soda_json_reader *json, float *number);

/* Whether all went well, and only spaces are left. */
int soda_json_ends(soda_json_reader *json);

#endif
