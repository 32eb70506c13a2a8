<?xml version="1.0" encoding="utf-8"?>
<resources>
  <bool name="light">true</bool>
  <color name="page">#F3F5F7</color>
  <color name="card">#FFFFFF</color>
  <color name="ink">#17212B</color>
  <color name="faint_ink">#566573</color>
  <color name="line">#D5DCE2</color>
  <color name="accent">#00707F</color>
  <color name="error">#B3261E</color>
  <array name="slot_colors">
    <item>#FFE08A</item>
    <item>#B5E2FF</item>
    <item>#BFEFC2</item>
    <item>#FFC9D6</item>
    <item>#DDCCFF</item>
    <item>#FFD2AD</item>
  </array>

  <style name="Platform" parent="android:Theme.Material.Light.NoActionBar" />
</resources>
