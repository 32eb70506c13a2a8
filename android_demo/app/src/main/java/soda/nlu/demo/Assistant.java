package soda.nlu.demo;

import android.net.Uri;
import android.os.SystemClock;
import java.io.IOException;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import soda.nlu.Parse;
import soda.nlu.Soda;
import soda.nlu.SodaException;

/** Loads models and parses sentences off the main thread, for {@link ParseActivity}. */
final class Assistant extends Background {
  final Home home;
  List<String> modelNames = Collections.emptyList();
  String modelName; // null until one has loaded
  String modelError;
  boolean drivesHome;
  Parse parse; // null if there is no model, or it refused the text
  double microseconds;
  String textError;
  final Map<Command, Boolean> obeyed = new LinkedHashMap<>(); // whether the home could, for the last commands
  Command asking; // null without an open question
  String asked; // the parameter of that command

  private final Models models;
  private volatile String typed = "";
  private Soda soda; // the worker's
  private Conversation conversation; // the worker's

  Assistant(Models models, Home home) {
    this.models = models;
    this.home = home;
    switchTo(models::lastChosen);
  }

  void choose(String name) {
    switchTo(() -> name);
  }

  void open(Uri document) {
    switchTo(() -> models.add(document));
  }

  void type(String text) {
    typed = text;
    worker.execute(
        () -> {
          if (text.equals(typed)) parse(text); // else a later keystroke is waiting
        });
  }

  /** Has the home do as the text says, or asks for what a command lacks. */
  void send(String text) {
    worker.execute(
        () -> {
          if (parse(text) == null) return;
          List<Command> commands = conversation.hear(text);
          publish(() -> obey(commands));
          showQuestion();
        });
  }

  /** Drops the open question, and the commands that wait behind it. */
  void cancel() {
    worker.execute(
        () -> {
          conversation.cancel();
          showQuestion();
          parse(typed);
        });
  }

  @Override
  void finish() {
    worker.execute(() -> replace(null));
    worker.shutdown();
  }

  private void obey(List<Command> commands) {
    if (asking == null) obeyed.clear();
    for (Command command : commands) obeyed.put(command, home.obey(command, SystemClock.elapsedRealtime()));
  }

  private void showQuestion() {
    Command command = conversation.asking();
    String parameter = command == null ? null : conversation.lacking(command);
    publish(
        () -> {
          asking = command;
          asked = parameter;
        });
  }

  /** A model that does not load leaves the one before it in use. */
  private void switchTo(Callable<String> choice) {
    worker.execute(
        () -> {
          try {
            use(choice.call());
          } catch (Exception failure) { // another app provides the document, and may throw anything
            publish(() -> modelError = failure.getMessage() == null ? failure.toString() : failure.getMessage());
          }
          listModels();
          parse(typed);
        });
  }

  private void use(String name) {
    Soda loaded = models.load(name);
    replace(loaded);
    conversation = new Conversation(loaded);
    showQuestion();
    models.choose(name);
    publish(
        () -> {
          modelName = name;
          modelError = null;
          obeyed.clear();
          drivesHome = !Collections.disjoint(loaded.getIntents(), Home.INTENTS);
        });
  }

  private void replace(Soda next) {
    if (soda != null) soda.close();
    soda = next;
  }

  private void listModels() {
    try {
      List<String> names = models.names();
      publish(() -> modelNames = names);
    } catch (IOException failure) {
      publish(() -> modelError = failure.toString());
    }
  }

  private Parse parse(String text) {
    if (soda == null) return null;
    try {
      long started = System.nanoTime();
      Parse result = conversation.parse(text);
      show(result, (System.nanoTime() - started) / 1e3, null);
      return result;
    } catch (SodaException refusal) {
      show(null, 0, refusal.getMessage());
      return null;
    }
  }

  private void show(Parse result, double taken, String error) {
    publish(
        () -> {
          parse = result;
          microseconds = taken;
          textError = error;
        });
  }
}
