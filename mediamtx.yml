# MediaMTX, as Marquee needs it. `npm start` runs it with this file, and docs/hosting/live-streams.md says how to run
# it in production. What differs from one place to another is given as MTX_… environment variables.

# The site decides who may publish, who may read, and who may use the API and the recordings.
authMethod: http
authHTTPAddress: http://127.0.0.1:3000/live/admit
authHTTPExclude: []

rtmpAddress: 127.0.0.1:1935

hlsAddress: 127.0.0.1:8888
hlsVariant: lowLatency
hlsAlwaysRemux: true
# The site is asked about every part that is fetched, and a player keeps two and a half in hand.
# Shorter ones gain little delay, and stall sooner.
# A part ends at the first frame past this length, and RTMP rounds times to milliseconds. A length
# that is a whole number of frames, as 1s is, makes some parts a frame longer, which iOS rejects.
hlsPartDuration: 925ms

api: true
apiAddress: 127.0.0.1:9997
apiAllowOrigins: []

playback: true
playbackAddress: 127.0.0.1:9996
playbackAllowOrigins: []

rtsp: false
srt: false
webrtc: false

pathDefaults:
  # The first encoder stays, and a second is turned away.
  overridePublisher: false
  record: true
  recordPath: ./recordings/%path/%s-%f
  # The worker deletes a recording once it has stored it. This is for those that it could not.
  recordDeleteAfter: 7d

paths:
  "~^live/[0-9a-f-]{36}$":
