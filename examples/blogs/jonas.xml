<?xml version="1.0" encoding="utf-8"?>
<feed xmlns="http://www.w3.org/2005/Atom">
  <title>jonas</title>
  <subtitle>A fictional blog, written for blogkin's examples.</subtitle>
  <author><name>jonas</name></author>
  <id>https://jonas.example/</id>
  <link rel="self" href="https://jonas.example/feed.xml"/>
  <link rel="alternate" href="https://jonas.example/"/>
  <updated>2025-08-31T20:00:00Z</updated>

  <entry>
    <title>Twelve pictures</title>
    <id>https://jonas.example/2025/twelve-pictures/</id>
    <link href="https://jonas.example/2025/twelve-pictures/"/>
    <published>2025-08-31T20:00:00Z</published>
    <updated>2025-08-31T20:00:00Z</updated>
    <content type="text">
      I took a medium format camera on holiday with a single roll of film. Twelve
      exposures for seven days. Mostly I looked down into the viewfinder, admired the
      reversed world, and did not press the shutter. The contact sheet is the best I
      have made: negatives as big as biscuits, hardly any grain, nothing I want to crop.
      My daughter took nine hundred on her phone, some annoyingly good.
    </content>
  </entry>

  <entry>
    <title>One negative, one Saturday</title>
    <id>https://jonas.example/2025/one-negative-one-saturday/</id>
    <link href="https://jonas.example/2025/one-negative-one-saturday/"/>
    <published>2025-03-08T20:00:00Z</published>
    <updated>2025-03-08T20:00:00Z</updated>
    <content type="text">
      Test strip, straight print, long stare. The harbour was fine but the sky was blank
      paper, so I burned it in for twelve seconds and dodged the fisherman's face with a
      bit of card on a wire. Seven sheets later I had it. By morning it had dried
      darker, as fibre prints do. Back to the darkroom, the enlarger and ten per cent
      less exposure.
    </content>
  </entry>

  <entry>
    <title>Night trams at 1600</title>
    <id>https://jonas.example/2025/night-trams-at-1600/</id>
    <link href="https://jonas.example/2025/night-trams-at-1600/"/>
    <published>2025-01-25T20:00:00Z</published>
    <updated>2025-01-25T20:00:00Z</updated>
    <content type="text">
      In January there is no daylight outside office hours, so I push Tri-X two stops
      and photograph the commute. Longer development raises the contrast, the shadows go
      to ink, and the grain looks like sleet. It suits the subject. With a rangefinder
      camera and the lens wide open I get a sixtieth under the shelter lights. Three
      frames on this roll deserve a print.
    </content>
  </entry>

  <entry>
    <title>Expose for the shadows</title>
    <id>https://jonas.example/2024/expose-for-the-shadows/</id>
    <link href="https://jonas.example/2024/expose-for-the-shadows/"/>
    <published>2024-10-12T20:00:00Z</published>
    <updated>2024-10-12T20:00:00Z</updated>
    <content type="text">
      People bring me thin, muddy negatives and ask which developer will save them.
      None. If light never reached the film, there is nothing to develop. Point the
      meter at the darkest thing in which you want detail, close the aperture two stops,
      and let the highlights look after themselves. Portra will take three stops too
      much without complaint, and sulk at one too little.
    </content>
  </entry>

  <entry>
    <title>A camera from a house clearance</title>
    <id>https://jonas.example/2024/a-camera-from-a-house-clearance/</id>
    <link href="https://jonas.example/2024/a-camera-from-a-house-clearance/"/>
    <published>2024-04-07T20:00:00Z</published>
    <updated>2024-04-07T20:00:00Z</updated>
    <content type="text">
      Twelve euros, smelling of attic. The lens was clean, the light seals had turned to
      tar, and the shutter dragged at anything below a fifteenth. I cut new foam and
      exercised the speeds through a whole football match. The test roll of HP5 shows
      even exposures and sharp corners. Inside the camera case was a note of aperture
      settings for a wedding in 1974.
    </content>
  </entry>

  <entry>
    <title>Developing in the bathroom</title>
    <id>https://jonas.example/2024/developing-in-the-bathroom/</id>
    <link href="https://jonas.example/2024/developing-in-the-bathroom/"/>
    <published>2024-01-27T20:00:00Z</published>
    <updated>2024-01-27T20:00:00Z</updated>
    <content type="text">
      You need a tank, a thermometer, two chemicals and a family willing to knock. Load
      the film onto the reel in total darkness; everything after that happens with the
      light on. Developer at twenty degrees, four inversions a minute, rinse, fixer,
      wash. I have processed some six hundred rolls this way and still expect blank
      negatives every time I unscrew the lid. Twice I have been right.
    </content>
  </entry>
</feed>
