<?xml version="1.0" encoding="utf-8"?>
<resources>
  <bool name="light">false</bool>
  <color name="page">#10161B</color>
  <color name="card">#1C252D</color>
  <color name="ink">#E8EDF1</color>
  <color name="faint_ink">#A3B1BD</color>
  <color name="line">#36434E</color>
  <color name="accent">#5CD2E0</color>
  <color name="error">#FFB4AB</color>
  <array name="slot_colors">
    <item>#6B5410</item>
    <item>#17506F</item>
    <item>#215C2C</item>
    <item>#782B42</item>
    <item>#4E3885</item>
    <item>#7A4015</item>
  </array>

  <style name="Platform" parent="android:Theme.Material.NoActionBar" />
</resources>
