<?xml version="1.0" encoding="utf-8"?>
<resources>
  <string name="app_name">SoDA</string>
  <string name="choose_model">Choose a model</string>
  <string name="model_button">%1$s ▾</string>
  <string name="open_model">Open a model file…</string>
  <string name="no_file_picker">This device has no app for choosing files.</string>
  <string name="hint">Type a command</string>
  <string name="speak">Speak</string>
  <string name="no_speech">This device has no app for speech input.</string>
  <string name="send">Send</string>

  <string name="waiting">Type, speak, or tap an example</string>
  <string name="not_understood">Not understood</string>
  <string name="slots_only">Slots</string>
  <string name="latency">%1$,.0f µs</string>
  <string name="percent">%1$.0f%%</string>
  <string name="seconds">%1$s s</string>
  <string name="later_intent">then %1$s</string>
  <string name="negated">not %1$s</string>
  <string name="call_missing">%1$s, missing %2$s</string>

  <string name="ask_brightness">How bright, in percent?</string>
  <string name="ask_duration">For how long?</string>
  <string name="ask_temperature">To how many degrees?</string>
  <string name="ask_other">What should “%1$s” be?</string>

  <string name="home_idle">Send a command to change the home.</string>
  <string name="home_changed">Done: %1$s</string>
  <string name="home_unchanged">Not done: %1$s. This home has only the lights of four rooms, a thermostat and a timer.</string>
  <string name="home_waiting">Waiting for your answer.</string>
  <string name="home_confused">Not understood, so not done.</string>
  <string-array name="rooms">
    <item>Bedroom</item>
    <item>Bathroom</item>
    <item>Living room</item>
    <item>Kitchen</item>
  </string-array>
  <string name="off">off</string>
  <string name="thermostat">Thermostat</string>
  <string name="timer">Timer</string>
  <string name="timer_done">done</string>

  <string-array name="examples">
    <item>dim the living room lamp</item>
    <item>set a timer</item>
    <item>turn on the kitchen lights and set the thermostat to 23</item>
    <item>make the bedroom lights blue</item>
    <item>set a timer for ninety seconds</item>
    <item>turn off the lights, but not the kitchen</item>
    <item>what is the weather in Lisbon tomorrow</item>
    <item>what is for lunch</item>
  </string-array>

  <string name="benchmark">Benchmark</string>
  <string name="benchmark_about">Times each model from text to result, on one thread and the same sentences.</string>
  <string name="benchmark_device">%1$s, %2$,d sentences</string>
  <string name="benchmark_costs">Loads in %1$,.1f ms · %2$,.1f KB</string>
  <string name="p50">p50</string>
  <string name="p95">p95</string>
  <string name="run_again">Run again</string>
  <string name="share">Share JSON</string>
</resources>
