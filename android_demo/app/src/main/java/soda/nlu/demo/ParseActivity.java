package soda.nlu.demo;

import android.app.Activity;
import android.content.ActivityNotFoundException;
import android.content.Intent;
import android.os.Bundle;
import android.speech.RecognizerIntent;
import android.text.Editable;
import android.text.TextUtils;
import android.text.TextWatcher;
import android.view.KeyEvent;
import android.view.View;
import android.view.ViewGroup;
import android.widget.Button;
import android.widget.EditText;
import android.widget.PopupMenu;
import android.widget.Toast;
import java.util.ArrayList;
import java.util.List;
import soda.nlu.Parse;

/** Parses as the user types, and lets the result drive a drawn home. */
public final class ParseActivity extends Activity {
  private static final int SPEECH = 1;
  private static final int MODEL_FILE = 2;
  private static final String HOME = "home";

  private Assistant assistant;
  private View screen;
  private EditText sentence;
  private ParseCard card;
  private Command lastAsking;

  @Override
  @SuppressWarnings("deprecation") // getSerializable's successor needs Android 13
  protected void onCreate(Bundle saved) {
    super.onCreate(saved);
    setContentView(R.layout.activity_parse);
    screen = findViewById(android.R.id.content);
    card = new ParseCard(screen);
    assistant = (Assistant) getLastNonConfigurationInstance();
    if (assistant == null) {
      assistant = new Assistant(new Models(this), saved == null ? new Home() : (Home) saved.getSerializable(HOME));
    }
    setUpSentence();
    ViewGroup examples = findViewById(R.id.examples);
    for (String example : getResources().getStringArray(R.array.examples)) {
      Button button = (Button) Views.add(examples, R.layout.example);
      button.setText(example);
      button.setOnClickListener(view -> say(example));
    }
    findViewById(R.id.send).setOnClickListener(view -> assistant.send(sentence.getText().toString()));
    findViewById(R.id.cancel).setOnClickListener(view -> assistant.cancel());
    findViewById(R.id.speak).setOnClickListener(view -> listen());
    findViewById(R.id.model).setOnClickListener(this::offerModels);
    findViewById(R.id.benchmark).setOnClickListener(view -> startActivity(new Intent(this, BenchmarkActivity.class)));
    assistant.showOn(this::show);
  }

  @Override
  public Object onRetainNonConfigurationInstance() {
    return assistant;
  }

  @Override
  protected void onSaveInstanceState(Bundle saved) {
    super.onSaveInstanceState(saved);
    saved.putSerializable(HOME, assistant.home);
  }

  @Override
  protected void onDestroy() {
    assistant.leave(isChangingConfigurations());
    super.onDestroy();
  }

  @Override
  protected void onActivityResult(int request, int result, Intent answer) {
    super.onActivityResult(request, result, answer);
    if (result != RESULT_OK || answer == null) return;
    if (request == MODEL_FILE && answer.getData() != null) assistant.open(answer.getData());
    List<String> heard = request == SPEECH ? answer.getStringArrayListExtra(RecognizerIntent.EXTRA_RESULTS) : null;
    if (heard != null && !heard.isEmpty()) say(heard.get(0));
  }

  private void setUpSentence() {
    sentence = findViewById(R.id.sentence);
    // A single line, for the keyboard's send key, that still wraps.
    sentence.setHorizontallyScrolling(false);
    sentence.setMaxLines(4);
    sentence.setOnEditorActionListener(
        (view, action, key) -> {
          if (key == null || key.getAction() == KeyEvent.ACTION_DOWN) assistant.send(sentence.getText().toString());
          return key != null; // a keyboard on the screen then closes, and uncovers the home
        });
    sentence.addTextChangedListener(
        new TextWatcher() {
          @Override
          public void beforeTextChanged(CharSequence text, int start, int count, int after) {}

          @Override
          public void onTextChanged(CharSequence text, int start, int before, int count) {}

          @Override
          public void afterTextChanged(Editable text) {
            assistant.type(text.toString());
          }
        });
  }

  private void show() {
    String name = assistant.modelName;
    Views.write(screen, R.id.model, getString(R.string.model_button, name == null ? getString(R.string.choose_model) : name));
    Views.write(screen, R.id.model_error, assistant.modelError);
    Views.write(screen, R.id.text_error, assistant.textError);
    Views.write(screen, R.id.reply, reply());
    showQuestion();
    Parse parse = assistant.parse;
    // The offsets of an earlier text do not fit this one, whose own parse is on its way.
    if (parse == null || parse.getText().contentEquals(sentence.getText())) {
      card.show(sentence.getText(), parse, assistant.microseconds);
    }
    for (int id : new int[] {R.id.examples, R.id.home_card}) {
      findViewById(id).setVisibility(assistant.drivesHome ? View.VISIBLE : View.GONE);
    }
    this.<HomeView>findViewById(R.id.home).show(assistant.home);
  }

  private String reply() {
    List<String> lines = new ArrayList<>();
    assistant.obeyed.forEach(
        (command, done) -> {
          int outcome = done ? R.string.home_changed : R.string.home_unchanged;
          lines.add(command.name == null ? getString(R.string.home_confused) : getString(outcome, command));
        });
    if (assistant.asking != null) lines.add(getString(R.string.home_waiting));
    return lines.isEmpty() ? getString(R.string.home_idle) : TextUtils.join("\n", lines);
  }

  private void showQuestion() {
    Command asking = assistant.asking;
    findViewById(R.id.question_card).setVisibility(asking == null ? View.GONE : View.VISIBLE);
    if (asking == null) return;
    Views.write(screen, R.id.question, question(assistant.asked));
    Views.write(screen, R.id.waiting_call, asking.toString());
    if (asking != lastAsking) sentence.selectAll(); // so that the answer takes the sentence's place
    lastAsking = asking;
  }

  private String question(String parameter) {
    switch (parameter) {
      case "brightness":
        return getString(R.string.ask_brightness);
      case "duration":
        return getString(R.string.ask_duration);
      case "temperature":
        return getString(R.string.ask_temperature);
      default:
        return getString(R.string.ask_other, parameter);
    }
  }

  private void say(String text) {
    sentence.setText(text);
    sentence.setSelection(sentence.length());
    assistant.send(text);
  }

  private void listen() {
    Intent speech = new Intent(RecognizerIntent.ACTION_RECOGNIZE_SPEECH);
    speech.putExtra(RecognizerIntent.EXTRA_LANGUAGE_MODEL, RecognizerIntent.LANGUAGE_MODEL_FREE_FORM);
    ask(speech, SPEECH, R.string.no_speech);
  }

  private void offerModels(View button) {
    PopupMenu menu = new PopupMenu(this, button);
    for (String name : assistant.modelNames) offer(menu, name, () -> assistant.choose(name));
    Intent picker = new Intent(Intent.ACTION_OPEN_DOCUMENT).addCategory(Intent.CATEGORY_OPENABLE).setType("*/*");
    offer(menu, getString(R.string.open_model), () -> ask(picker, MODEL_FILE, R.string.no_file_picker));
    menu.show();
  }

  private static void offer(PopupMenu menu, String title, Runnable action) {
    menu.getMenu()
        .add(title)
        .setOnMenuItemClickListener(
            item -> {
              action.run();
              return true;
            });
  }

  private void ask(Intent anotherApp, int request, int ifThereIsNone) {
    try {
      startActivityForResult(anotherApp, request);
    } catch (ActivityNotFoundException none) {
      Toast.makeText(this, ifThereIsNone, Toast.LENGTH_LONG).show();
    }
  }
}
