<?xml version="1.0" encoding="utf-8"?>
<feed xmlns="http://www.w3.org/2005/Atom">
  <title>viktor</title>
  <subtitle>A fictional blog, written for blogkin's examples.</subtitle>
  <author><name>viktor</name></author>
  <id>https://viktor.example/</id>
  <link rel="self" href="https://viktor.example/feed.xml"/>
  <link rel="alternate" href="https://viktor.example/"/>
  <updated>2025-11-04T20:00:00Z</updated>

  <entry>
    <title>Against blitz, mostly</title>
    <id>https://viktor.example/2025/against-blitz-mostly/</id>
    <link href="https://viktor.example/2025/against-blitz-mostly/"/>
    <published>2025-11-04T20:00:00Z</published>
    <updated>2025-11-04T20:00:00Z</updated>
    <content type="text">
      Three-minute chess teaches you to make plausible moves quickly, and plausible
      moves are how games are lost. Play one slow game, write it down, and analyse it
      without the engine until you find where the position turned. Was it the blunder,
      or the lazy pawn push ten moves before? I say this with authority, having played
      blitz until two last night and donated ninety rating points to strangers.
    </content>
  </entry>

  <entry>
    <title>Notes from the junior tournament</title>
    <id>https://viktor.example/2025/notes-from-the-junior-tournament/</id>
    <link href="https://viktor.example/2025/notes-from-the-junior-tournament/"/>
    <published>2025-07-15T20:00:00Z</published>
    <updated>2025-07-15T20:00:00Z</updated>
    <content type="text">
      Sixty children, five rounds, one lost shoe. I saw three games end in the same
      four-move checkmate and one in which both kings had been in check for some time.
      But on the bottom board a small girl, a rook and two pawns down, thought for ten
      minutes and found stalemate. I gave her my own chess clock. The winner received
      only a cup.
    </content>
  </entry>

  <entry>
    <title>A home for the knight</title>
    <id>https://viktor.example/2025/a-home-for-the-knight/</id>
    <link href="https://viktor.example/2025/a-home-for-the-knight/"/>
    <published>2025-02-02T20:00:00Z</published>
    <updated>2025-02-02T20:00:00Z</updated>
    <content type="text">
      Beginners ask what to do when there are no tactics. Find your worst piece and ask
      where it dreams of living. On Tuesday my knight needed four moves to reach d5,
      where no pawn could ever disturb it. After that I did nothing clever. My opponent
      gave a rook for it out of simple irritation, and resigned the endgame. Much of
      chess is arranging furniture.
    </content>
  </entry>

  <entry>
    <title>Be kind to the loser</title>
    <id>https://viktor.example/2024/be-kind-to-the-loser/</id>
    <link href="https://viktor.example/2024/be-kind-to-the-loser/"/>
    <published>2024-12-13T20:00:00Z</published>
    <updated>2024-12-13T20:00:00Z</updated>
    <content type="text">
      Everyone at the club is now an expert on the blunder that ended the world
      championship. With an engine beside you it is obvious: the rooks come off, the
      bishops come off, the pawn endgame is lost. Try it after fourteen games, with the
      clock running and a boy opposite who refuses every draw. Chess positions do not
      defend themselves. Somebody tired has to do it.
    </content>
  </entry>

  <entry>
    <title>The sacrifice I did not play</title>
    <id>https://viktor.example/2024/the-sacrifice-i-did-not-play/</id>
    <link href="https://viktor.example/2024/the-sacrifice-i-did-not-play/"/>
    <published>2024-04-09T20:00:00Z</published>
    <updated>2024-04-09T20:00:00Z</updated>
    <content type="text">
      League match, board two. I looked at the bishop sacrifice on h7 for thirty-five
      minutes, saw the knight come in, saw the king run, could not find checkmate, and
      moved a rook instead. Draw. At home the engine needed no time at all to show me a
      quiet pawn move that wins. Fifty years of chess, and my most dangerous opponent is
      still a prudent old man.
    </content>
  </entry>

  <entry>
    <title>Put down the opening book</title>
    <id>https://viktor.example/2024/put-down-the-opening-book/</id>
    <link href="https://viktor.example/2024/put-down-the-opening-book/"/>
    <published>2024-01-16T20:00:00Z</published>
    <updated>2024-01-16T20:00:00Z</updated>
    <content type="text">
      A pupil knows the Sicilian to move eighteen and cannot win with king and pawn
      against king. This is like memorising the menu and not knowing how to chew. For
      one month I have forbidden him openings. We study opposition, then the rook
      endgame, then how a bishop and knight divide the board. He is miserable. His chess
      has already improved, and his rating will hear about it soon.
    </content>
  </entry>
</feed>
