package soda.nlu;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Calendar;
import java.util.Collection;
import java.util.Collections;
import java.util.GregorianCalendar;
import java.util.LinkedHashMap;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** What the app knows about the next sentence. It is immutable: each method gives a changed copy. */
public final class ParseOptions {
  private final Map<String, @Nullable Object> byName; // as soda/core/host/options.c has them

  public ParseOptions() {
    this(Collections.emptyMap());
  }

  private ParseOptions(Map<String, @Nullable Object> byName) {
    this.byName = byName;
  }

  /** Limits the choice and the ranking to these. Confidences are not rescaled. */
  public ParseOptions withIntents(Collection<String> intents) {
    return with("intents", new ArrayList<>(intents));
  }

  public ParseOptions withIntents(String... intents) {
    return withIntents(Arrays.asList(intents));
  }

  /** The slot, or "slot:role", that the app has just asked for, so that a bare answer fills it. */
  public ParseOptions withExpect(String slot) {
    return with("expect", slot);
  }

  /** Rejects a sentence whose best intent has less confidence than this, in place of the model's own threshold. */
  public ParseOptions withThreshold(float threshold) {
    if (!(threshold >= 0 && threshold <= 1)) {
      throw new SettingException("The threshold must lie between 0 and 1, not " + threshold + ".");
    }
    return with("threshold", threshold);
  }

  /** Dates and times are relative to this moment in its own time zone, and otherwise to the device's clock. */
  public ParseOptions withNow(Calendar now) {
    // The caller's calendar may count years in another era, as a Thai or Japanese locale's does.
    Calendar gregorian = new GregorianCalendar(now.getTimeZone());
    gregorian.setTimeInMillis(now.getTimeInMillis());
    return with("now", localTime(gregorian));
  }

  /** Whether "Friday" and "March 3" are the next or the last, in place of each slot's own choice. */
  public ParseOptions withPrefer(Prefer prefer) {
    return with("prefer", prefer.name().toLowerCase(Locale.ROOT));
  }

  /** What soda_host_parse takes. */
  byte[] request(String text, boolean needsClock) {
    Map<String, @Nullable Object> request = new LinkedHashMap<>(byName);
    request.put("text", text);
    request.put("offsets", "utf16");
    if (needsClock && !request.containsKey("now")) request.put("now", localTime(new GregorianCalendar()));
    return JsonWriter.utf8(request);
  }

  private ParseOptions with(String name, @Nullable Object value) {
    Map<String, @Nullable Object> changed = new LinkedHashMap<>(byName);
    changed.put(name, value);
    return new ParseOptions(changed);
  }

  /** Such as 2026-3-11T14:20:5. The core needs no leading zeros, and a formatter costs more than a parse. */
  private static String localTime(Calendar now) {
    int month = now.get(Calendar.MONTH) + 1;
    String day = now.get(Calendar.YEAR) + "-" + month + "-" + now.get(Calendar.DAY_OF_MONTH);
    return day + "T" + now.get(Calendar.HOUR_OF_DAY) + ":" + now.get(Calendar.MINUTE) + ":" + now.get(Calendar.SECOND);
  }
}
