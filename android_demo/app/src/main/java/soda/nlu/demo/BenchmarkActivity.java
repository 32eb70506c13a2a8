package soda.nlu.demo;

import android.app.Activity;
import android.content.Intent;
import android.os.Bundle;
import android.view.View;
import android.view.ViewGroup;
import android.widget.ProgressBar;

/** Times each backend on this device, and shares the result. */
public final class BenchmarkActivity extends Activity {
  private Benchmark benchmark;

  @Override
  protected void onCreate(Bundle saved) {
    super.onCreate(saved);
    setContentView(R.layout.activity_benchmark);
    benchmark = (Benchmark) getLastNonConfigurationInstance();
    if (benchmark == null) {
      benchmark = new Benchmark(this);
      benchmark.start();
    }
    findViewById(R.id.run).setOnClickListener(view -> benchmark.start());
    findViewById(R.id.share).setOnClickListener(view -> share());
    benchmark.showOn(this::show);
  }

  @Override
  public Object onRetainNonConfigurationInstance() {
    return benchmark;
  }

  @Override
  protected void onDestroy() {
    benchmark.leave(isChangingConfigurations());
    super.onDestroy();
  }

  private void show() {
    View screen = findViewById(android.R.id.content);
    boolean ready = !benchmark.running && benchmark.json != null;
    findViewById(R.id.run).setEnabled(!benchmark.running);
    findViewById(R.id.share).setEnabled(ready);
    ProgressBar progress = findViewById(R.id.progress);
    progress.setVisibility(benchmark.running ? View.VISIBLE : View.INVISIBLE);
    Views.fill(progress, benchmark.progress);
    Views.write(screen, R.id.failures, benchmark.running ? null : benchmark.failures);
    Views.write(screen, R.id.device, ready ? getString(R.string.benchmark_device, benchmark.device, benchmark.sentenceCount) : null);
    ViewGroup cards = findViewById(R.id.timings);
    cards.removeAllViews();
    if (ready) showTimings(cards);
  }

  private void showTimings(ViewGroup cards) {
    double slowest = 0;
    for (Timing timing : benchmark.timings) slowest = Math.max(slowest, timing.percentile(95));
    for (Timing timing : benchmark.timings) {
      ViewGroup card = (ViewGroup) Views.add(cards, R.layout.timing);
      Views.write(card, R.id.name, timing.model);
      Views.write(card, R.id.costs, getString(R.string.benchmark_costs, timing.loadMilliseconds, timing.bytes / 1e3));
      addLatency(card, R.string.p50, timing.percentile(50), slowest);
      addLatency(card, R.string.p95, timing.percentile(95), slowest);
    }
  }

  private void addLatency(ViewGroup card, int label, double microseconds, double slowest) {
    Views.addBar(card, getString(label), microseconds / slowest, getString(R.string.latency, microseconds));
  }

  private void share() {
    Intent text = new Intent(Intent.ACTION_SEND).setType("text/plain").putExtra(Intent.EXTRA_TEXT, benchmark.json);
    startActivity(Intent.createChooser(text, getString(R.string.share)));
  }
}
