<?xml version="1.0" encoding="utf-8"?>
<LinearLayout xmlns:android="http://schemas.android.com/apk/res/android" android:id="@+id/home_card" style="@style/Card">
  <soda.nlu.demo.HomeView android:id="@+id/home" style="@style/Row" />
  <TextView
      android:id="@+id/reply"
      style="@style/Text.Faint"
      android:accessibilityLiveRegion="polite"
      android:paddingTop="8dp" />
</LinearLayout>
