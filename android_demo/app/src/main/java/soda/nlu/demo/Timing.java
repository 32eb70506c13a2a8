package soda.nlu.demo;

import java.util.Arrays;
import java.util.List;
import org.json.JSONException;
import org.json.JSONObject;
import soda.nlu.Soda;

/** One model's figures, taken as {@code soda bench} takes them. */
final class Timing {
  static final int CALLS = 2000;
  /** Calls in a row: enough for a model to have the caches to itself, as it would in an app. */
  static final int TURN = 25;

  final String model;
  final long bytes;
  final double loadMilliseconds;
  final Soda soda;

  private final List<String> sentences;
  private final double[] microseconds = new double[CALLS];

  /** Loads the model. The time to load runs to the end of the first parse. */
  Timing(Models models, String model, long bytes, List<String> sentences) {
    this.model = model;
    this.bytes = bytes;
    this.sentences = sentences;
    models.load(model).close(); // loads its runtime, which is not the model's cost
    long started = System.nanoTime();
    soda = models.load(model);
    soda.parse(sentences.get(0));
    loadMilliseconds = (System.nanoTime() - started) / 1e6;
  }

  void takeTurn(int firstCall) {
    soda.parse(sentences.get(sentences.size() - 1));
    for (int call = firstCall; call < firstCall + TURN; call++) {
      String sentence = sentences.get(call % sentences.size());
      long started = System.nanoTime();
      soda.parse(sentence);
      microseconds[call] = (System.nanoTime() - started) / 1e3;
    }
  }

  double percentile(int percent) {
    double[] ordered = microseconds.clone();
    Arrays.sort(ordered);
    return ordered[CALLS * percent / 100];
  }

  JSONObject toJson() throws JSONException {
    return new JSONObject()
        .put("model", model)
        .put("backend", soda.getFormat())
        .put("size_bytes", bytes)
        .put("load_ms", loadMilliseconds)
        .put("p50_us", percentile(50))
        .put("p95_us", percentile(95))
        .put("p99_us", percentile(99));
  }
}
