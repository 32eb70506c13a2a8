package soda.nlu.demo;

import android.content.Context;
import android.content.res.AssetManager;
import android.os.Build;
import android.text.TextUtils;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.json.JSONArray;
import org.json.JSONException;
import org.json.JSONObject;
import soda.nlu.Soda;
import soda.nlu.SodaException;

/** Times every model on the sample's test sentences. They take turns, so that a busy moment slows all alike. */
final class Benchmark extends Background {
  boolean running;
  double progress;
  String device;
  int sentenceCount;
  List<Timing> timings = Collections.emptyList();
  String failures;
  /** What {@code soda bench --json} prints; null until a run has ended. */
  String json;

  private final Models models;
  private final AssetManager assets;

  Benchmark(Context context) {
    models = new Models(context);
    assets = context.getApplicationContext().getAssets();
  }

  void start() {
    running = true;
    publish(() -> progress = 0);
    worker.execute(this::run);
  }

  @Override
  void finish() {
    worker.shutdownNow();
  }

  private void run() {
    List<Timing> loaded = new ArrayList<>();
    List<String> problems = new ArrayList<>();
    try {
      List<String> sentences = readSentences();
      for (String name : models.names()) {
        try {
          loaded.add(new Timing(models, name, models.sizeOf(name), sentences));
        } catch (SodaException failure) {
          problems.add(failure.getMessage());
        }
      }
      if (measure(loaded)) report(loaded, sentences.size());
    } catch (IOException | JSONException | SodaException failure) {
      problems.add(failure.getMessage());
    } finally {
      for (Timing timing : loaded) timing.soda.close();
      publish(
          () -> {
            failures = TextUtils.join("\n", problems);
            running = false;
          });
    }
  }

  /** Gives false if the user left before the end. */
  private boolean measure(List<Timing> loaded) {
    for (int call = 0; call < Timing.CALLS; call += Timing.TURN) {
      if (Thread.currentThread().isInterrupted()) return false;
      for (Timing timing : loaded) timing.takeTurn(call);
      double done = call / (double) Timing.CALLS;
      if (call % (4 * Timing.TURN) == 0) publish(() -> progress = done);
    }
    return true;
  }

  private void report(List<Timing> measured, int sentences) throws JSONException {
    String phone = Build.MANUFACTURER + " " + Build.MODEL + ", Android " + Build.VERSION.RELEASE;
    String described = phone + " " + Build.SUPPORTED_ABIS[0] + " (" + Soda.getInstructionSet() + ")";
    JSONArray rows = new JSONArray();
    for (Timing timing : measured) rows.put(timing.toJson());
    String result = new JSONObject().put("device", described).put("sentences", sentences).put("models", rows).toString();
    publish(
        () -> {
          device = described;
          sentenceCount = sentences;
          timings = measured;
          json = result;
        });
  }

  private List<String> readSentences() throws IOException, JSONException {
    List<String> sentences = new ArrayList<>();
    try (BufferedReader lines = new BufferedReader(new InputStreamReader(assets.open("test.jsonl"), StandardCharsets.UTF_8))) {
      for (String line; (line = lines.readLine()) != null; ) sentences.add(new JSONObject(line).getString("text"));
    }
    return sentences;
  }
}
