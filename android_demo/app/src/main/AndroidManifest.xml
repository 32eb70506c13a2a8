<?xml version="1.0" encoding="utf-8"?>
<manifest xmlns:android="http://schemas.android.com/apk/res/android">

  <application
      android:allowBackup="false"
      android:icon="@drawable/launcher"
      android:label="@string/app_name"
      android:supportsRtl="true"
      android:theme="@style/Soda">

    <activity
        android:name=".ParseActivity"
        android:exported="true"
        android:windowSoftInputMode="adjustResize|stateHidden">
      <intent-filter>
        <action android:name="android.intent.action.MAIN" />
        <category android:name="android.intent.category.LAUNCHER" />
      </intent-filter>
    </activity>

    <activity
        android:name=".BenchmarkActivity"
        android:exported="false"
        android:label="@string/benchmark" />
  </application>
</manifest>
