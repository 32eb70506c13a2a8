<?xml version="1.0" encoding="utf-8"?>
<resources>
  <style name="Colored" parent="Platform">
    <item name="android:colorAccent">@color/accent</item>
    <item name="android:statusBarColor">@color/page</item>
    <item name="android:textColorHint">@color/faint_ink</item>
    <item name="android:windowBackground">@color/page</item>
    <item name="android:windowLightStatusBar">@bool/light</item>
  </style>

  <style name="Soda" parent="Colored" />

  <style name="Row">
    <item name="android:layout_width">match_parent</item>
    <item name="android:layout_height">wrap_content</item>
    <item name="android:gravity">center_vertical</item>
  </style>

  <style name="Column" parent="Row">
    <item name="android:gravity">top</item>
    <item name="android:orientation">vertical</item>
  </style>

  <style name="Screen" parent="Column">
    <item name="android:layout_height">match_parent</item>
    <item name="android:fitsSystemWindows">true</item>
  </style>

  <style name="Card" parent="Column">
    <item name="android:layout_marginBottom">10dp</item>
    <item name="android:layout_marginEnd">12dp</item>
    <item name="android:layout_marginStart">12dp</item>
    <item name="android:background">@drawable/card</item>
    <item name="android:padding">14dp</item>
  </style>

  <style name="Text">
    <item name="android:layout_width">wrap_content</item>
    <item name="android:layout_height">wrap_content</item>
    <item name="android:textColor">@color/ink</item>
    <item name="android:textSize">15sp</item>
  </style>

  <style name="Text.Faint">
    <item name="android:textColor">@color/faint_ink</item>
    <item name="android:textSize">13sp</item>
  </style>

  <style name="Text.Heading">
    <item name="android:textSize">20sp</item>
    <item name="android:textStyle">bold</item>
  </style>

  <style name="Text.Slots">
    <item name="android:lineSpacingExtra">5dp</item>
    <item name="android:paddingTop">8dp</item>
  </style>

  <style name="Text.Code" parent="Text.Faint">
    <item name="android:fontFamily">monospace</item>
    <item name="android:paddingTop">6dp</item>
  </style>

  <style name="Text.Error">
    <item name="android:accessibilityLiveRegion">polite</item>
    <item name="android:paddingBottom">10dp</item>
    <item name="android:paddingEnd">16dp</item>
    <item name="android:paddingStart">16dp</item>
    <item name="android:textColor">@color/error</item>
  </style>

  <style name="Action" parent="android:Widget.Material.Button.Borderless.Colored">
    <item name="android:layout_width">wrap_content</item>
    <item name="android:layout_height">wrap_content</item>
    <item name="android:textAllCaps">false</item>
  </style>

  <style name="Icon" parent="android:Widget.Material.Button.Borderless">
    <item name="android:layout_width">48dp</item>
    <item name="android:layout_height">48dp</item>
    <item name="android:scaleType">center</item>
  </style>

  <style name="Bar" parent="android:Widget.Material.ProgressBar.Horizontal">
    <item name="android:layout_width">0dp</item>
    <item name="android:layout_height">wrap_content</item>
    <item name="android:layout_weight">1</item>
    <item name="android:max">1000</item>
    <!-- The bars share one id, so after a rotation Android would give them all the last one's length. -->
    <item name="android:saveEnabled">false</item>
  </style>
</resources>
