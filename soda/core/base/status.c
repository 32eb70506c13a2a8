#include "../soda.h"

const char *soda_status_message(soda_status status) {
  switch (status) {
    case SODA_OK: return "No error.";
    case SODA_NOT_A_MODEL: return "This is not a SoDA model. Make one with 'soda export'.";
    case SODA_DAMAGED_MODEL: return "The model is damaged: it was cut off or changed. Copy or export it again.";
    case SODA_NEWER_MODEL: return "The model is in a newer format than this version of SoDA reads. Upgrade SoDA.";
    case SODA_NO_NETWORK: return "Only a .soda file runs on the core's own engine.";
    case SODA_INVALID_TEXT: return "The text is not valid Unicode.";
    case SODA_TEXT_TOO_LONG: return "The sentence is over the limit of 16 KiB. Split it.";
    case SODA_TOO_MANY_TOKENS: return "The sentence is over the limit of 1,024 tokens. Split it.";
    case SODA_WORKSPACE_TOO_SMALL: return "The workspace is too small for this sentence. Ask soda_workspace_size.";
    case SODA_INVALID_ARGUMENT: return "An argument is missing, misaligned, or names something that the model lacks.";
  }
  return "Unknown status.";
}
