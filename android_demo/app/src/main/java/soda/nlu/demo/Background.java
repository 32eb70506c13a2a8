package soda.nlu.demo;

import android.os.Handler;
import android.os.Looper;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;

/** A screen's state and its worker thread, which both outlive a rotation. The state belongs to the main thread. */
abstract class Background {
  final ExecutorService worker = Executors.newSingleThreadExecutor();

  private final Handler main = new Handler(Looper.getMainLooper());
  private Runnable screen;

  /** {@code screen} shows the state, now and after each change. It is null while there is no screen. */
  final void showOn(Runnable screen) {
    this.screen = screen;
    if (screen != null) screen.run();
  }

  /** For the worker: changes the state on the main thread, and shows it. */
  final void publish(Runnable change) {
    main.post(
        () -> {
          change.run();
          if (screen != null) screen.run();
        });
  }

  /** The screen has gone for good. */
  abstract void finish();

  /** A screen's last word to its background. */
  final void leave(boolean comesBack) {
    showOn(null);
    if (!comesBack) finish();
  }
}
