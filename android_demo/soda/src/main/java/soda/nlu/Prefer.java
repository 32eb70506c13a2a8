package soda.nlu;

/** Which of the days that "Friday" or "March 3" can name is meant. */
public enum Prefer {
  FUTURE,
  PAST
}
