<?xml version="1.0" encoding="utf-8"?>
<resources>
  <style name="Soda" parent="Colored">
    <item name="android:navigationBarColor">@color/page</item>
    <item name="android:windowLightNavigationBar">@bool/light</item>
  </style>
</resources>
