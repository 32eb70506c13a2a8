package soda.nlu;

import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** One of a sentence's likeliest intents. */
public final class RankedIntent {
  private final String intent;
  private final float confidence;

  RankedIntent(String intent, float confidence) {
    this.intent = intent;
    this.confidence = confidence;
  }

  public String getIntent() {
    return intent;
  }

  public float getConfidence() {
    return confidence;
  }

  @Override
  public boolean equals(@Nullable Object other) {
    if (!(other instanceof RankedIntent)) return false;
    RankedIntent that = (RankedIntent) other;
    return intent.equals(that.intent) && Float.compare(confidence, that.confidence) == 0;
  }

  @Override
  public int hashCode() {
    return Objects.hash(intent, confidence);
  }

  @Override
  public String toString() {
    return intent + " " + confidence;
  }
}
