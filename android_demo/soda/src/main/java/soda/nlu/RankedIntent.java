package soda.nlu;

import org.jspecify.annotations.Nullable;

/** One of a sentence's likeliest intents. */
public final class RankedIntent {
  private final Fields fields;

  RankedIntent(Fields fields) {
    this.fields = fields;
  }

  public String getIntent() {
    return fields.string("intent");
  }

  public float getConfidence() {
    return fields.float32("confidence");
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof RankedIntent && fields.equals(((RankedIntent) other).fields);
  }

  @Override
  public int hashCode() {
    return fields.hashCode();
  }

  @Override
  public String toString() {
    return getIntent() + " " + getConfidence();
  }
}
