/* What the bindings need of the pipeline, beyond soda.h. */
#ifndef SODA_PARSE_H
#define SODA_PARSE_H

#include "../decode/commands.h"
#include "../decode/results.h"

/* The scores of another runtime than the core's engine. */
typedef struct soda_scorer soda_scorer;
struct soda_scorer {
  /* Points the two fields below at the scores of a sentence's next command. Gives 0 if it could not. If it is NULL,
   * they are those of the whole sentence already. */
  int (*score)(soda_scorer *scorer, soda_string command, size_t tokens);
  const float *tag_scores;    /* [tokens, tags] */
  const float *intent_scores; /* [intents] */
};

typedef struct {
  const soda_model *model;
  const soda_options *options;
  soda_scorer *scorer; /* NULL for the engine */
  void *workspace;
  size_t workspace_size;
  void *results; /* If not NULL, soda_results_size bytes, in which the result outlives the workspace's next use. */
} soda_parsing;

/* As soda_parse. */
soda_status soda_parse_with(const soda_parsing *parsing, soda_string text, soda_result *result);

/* The texts that soda_parse_with would ask a scorer for. `commands` is filled in only if there are several. */
soda_status soda_commands_of(const soda_parsing *parsing, soda_string text, soda_command commands[SODA_MAX_COMMANDS],
                             size_t *count);

#endif
