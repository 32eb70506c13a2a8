<?xml version="1.0" encoding="utf-8"?>
<vector xmlns:android="http://schemas.android.com/apk/res/android"
    android:width="48dp"
    android:height="48dp"
    android:viewportWidth="48"
    android:viewportHeight="48">
  <path android:fillColor="#00707F" android:pathData="M2,24a22,22 0,1 1,44 0a22,22 0,1 1,-44 0z" />
  <path android:fillColor="#FFFFFF" android:pathData="M12,29a7,7 0,1 1,14 0a7,7 0,1 1,-14 0z" />
  <path android:fillColor="#FFE08A" android:pathData="M27,21a4.5,4.5 0,1 1,9 0a4.5,4.5 0,1 1,-9 0z" />
  <path android:fillColor="#B5E2FF" android:pathData="M19,14a3,3 0,1 1,6 0a3,3 0,1 1,-6 0z" />
</vector>
