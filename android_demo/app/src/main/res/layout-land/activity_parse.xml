<?xml version="1.0" encoding="utf-8"?>
<LinearLayout xmlns:android="http://schemas.android.com/apk/res/android" style="@style/Screen">
  <include layout="@layout/header" />
  <LinearLayout android:layout_width="match_parent" android:layout_height="match_parent" android:baselineAligned="false">
    <ScrollView android:layout_width="0dp" android:layout_height="match_parent" android:layout_weight="1">
      <include layout="@layout/sentence" />
    </ScrollView>
    <ScrollView android:layout_width="0dp" android:layout_height="match_parent" android:layout_weight="1">
      <include layout="@layout/home" />
    </ScrollView>
  </LinearLayout>
</LinearLayout>
