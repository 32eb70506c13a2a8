package soda.nlu;

import java.util.Arrays;
import java.util.Calendar;
import java.util.Collection;
import java.util.GregorianCalendar;
import org.jspecify.annotations.Nullable;

/** What the app knows about the next sentence. It is immutable: each method gives a changed copy. */
public final class ParseOptions {
  private static final float MODELS_OWN = -1;

  private final String @Nullable [] intents;
  private final @Nullable String expect;
  private final float threshold;
  private final int @Nullable [] now; // year, month from 1, day, hour, minute, second

  public ParseOptions() {
    this(null, null, MODELS_OWN, null);
  }

  private ParseOptions(String @Nullable [] intents, @Nullable String expect, float threshold, int @Nullable [] now) {
    this.intents = intents;
    this.expect = expect;
    this.threshold = threshold;
    this.now = now;
  }

  /** Limits the choice and the ranking to these. Confidences are not rescaled. */
  public ParseOptions withIntents(Collection<String> intents) {
    return new ParseOptions(intents.toArray(new String[0]), expect, threshold, now);
  }

  public ParseOptions withIntents(String... intents) {
    return withIntents(Arrays.asList(intents));
  }

  /** The slot, or "slot:role", that the app has just asked for, so that a bare answer fills it. */
  public ParseOptions withExpect(String slot) {
    return new ParseOptions(intents, slot, threshold, now);
  }

  /** Rejects a sentence whose best intent has less confidence than this, in place of the model's own threshold. */
  public ParseOptions withThreshold(float threshold) {
    if (!(threshold >= 0 && threshold <= 1)) {
      throw new SettingException("The threshold must lie between 0 and 1, not " + threshold + ".");
    }
    return new ParseOptions(intents, expect, threshold, now);
  }

  /** Dates and times are relative to this moment in its own time zone, and otherwise to the device's clock. */
  public ParseOptions withNow(Calendar now) {
    // The caller's calendar may count years in another era, as a Thai or Japanese locale's does.
    Calendar gregorian = new GregorianCalendar(now.getTimeZone());
    gregorian.setTimeInMillis(now.getTimeInMillis());
    return new ParseOptions(intents, expect, threshold, fieldsOf(gregorian));
  }

  void writeTo(Request request, Description model) {
    request.put(intents == null ? Request.NONE : intents.length);
    if (intents != null) {
      for (String intent : intents) request.put(model.indexOfIntent(intent));
    }
    if (expect != null) model.checkExpectable(expect);
    request.put(expect).put(threshold).put(model.needsClock ? 1 : 0);
    if (model.needsClock) {
      for (int field : now == null ? fieldsOf(new GregorianCalendar()) : now) request.put(field);
    }
  }

  private static int[] fieldsOf(Calendar moment) {
    return new int[] {
      moment.get(Calendar.YEAR), moment.get(Calendar.MONTH) + 1, moment.get(Calendar.DAY_OF_MONTH),
      moment.get(Calendar.HOUR_OF_DAY), moment.get(Calendar.MINUTE), moment.get(Calendar.SECOND)
    };
  }
}
