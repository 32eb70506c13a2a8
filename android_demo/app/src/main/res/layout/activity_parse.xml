<?xml version="1.0" encoding="utf-8"?>
<LinearLayout xmlns:android="http://schemas.android.com/apk/res/android" style="@style/Screen">
  <include layout="@layout/header" />
  <ScrollView android:layout_width="match_parent" android:layout_height="match_parent">
    <LinearLayout style="@style/Column">
      <include layout="@layout/sentence" />
      <include layout="@layout/home" />
    </LinearLayout>
  </ScrollView>
</LinearLayout>
