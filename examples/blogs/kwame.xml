<?xml version="1.0" encoding="utf-8"?>
<feed xmlns="http://www.w3.org/2005/Atom">
  <title>kwame</title>
  <subtitle>A fictional blog, written for blogkin's examples.</subtitle>
  <author><name>kwame</name></author>
  <id>https://kwame.example/</id>
  <link rel="self" href="https://kwame.example/feed.xml"/>
  <link rel="alternate" href="https://kwame.example/"/>
  <updated>2025-11-09T20:00:00Z</updated>

  <entry>
    <title>I beat the bus driver</title>
    <id>https://kwame.example/2025/i-beat-the-bus-driver/</id>
    <link href="https://kwame.example/2025/i-beat-the-bus-driver/"/>
    <published>2025-11-09T20:00:00Z</published>
    <updated>2025-11-09T20:00:00Z</updated>
    <content type="text">
      It took twenty-one months. He left a knight loose on move thirty, I checked three
      times for the trap, and there wasn't one. Then came the real work: trading rooks,
      walking my king up the board and nursing one pawn through the endgame with two
      minutes on the clock. He resigned, shook my hand and said my chess was getting
      tiresome. I floated home.
    </content>
  </entry>

  <entry>
    <title>A song from my mother</title>
    <id>https://kwame.example/2025/a-song-from-my-mother/</id>
    <link href="https://kwame.example/2025/a-song-from-my-mother/"/>
    <published>2025-07-29T20:00:00Z</published>
    <updated>2025-07-29T20:00:00Z</updated>
    <content type="text">
      At the folk festival singaround, the turn came to me before I could escape. After
      all those English ballads I sang a fishing song my mother used to sing in Fante,
      with no guitar. By the second verse the room had the chorus, and by the third a
      fiddle had found the melody. A woman asked who collected the tune. I said I
      supposed I had.
    </content>
  </entry>

  <entry>
    <title>The Caro-Kann and me</title>
    <id>https://kwame.example/2025/the-caro-kann-and-me/</id>
    <link href="https://kwame.example/2025/the-caro-kann-and-me/"/>
    <published>2025-02-04T20:00:00Z</published>
    <updated>2025-02-04T20:00:00Z</updated>
    <content type="text">
      I wanted a chess opening for a man who doesn't like surprises, and I've found it.
      Black props up a pawn, lets the bishop out, and waits for White to get bored. In
      six games I've been checkmated only once. The engine says I'm slightly worse
      throughout, but it says that about everything I do, and my rating has crept past
      thirteen hundred for the first time.
    </content>
  </entry>

  <entry>
    <title>Three chords at the back</title>
    <id>https://kwame.example/2024/three-chords-at-the-back/</id>
    <link href="https://kwame.example/2024/three-chords-at-the-back/"/>
    <published>2024-12-10T20:00:00Z</published>
    <updated>2024-12-10T20:00:00Z</updated>
    <content type="text">
      The pub where we play our league matches has a folk session downstairs, and last
      week I finally brought my guitar. Backing a fiddle is harder than it looks. The
      tunes change key without warning, and I strummed a jig as if it were a reel until
      the concertina player tapped the rhythm on my knee. They said to come again, and
      to bring a song.
    </content>
  </entry>

  <entry>
    <title>My first tournament game</title>
    <id>https://kwame.example/2024/my-first-tournament-game/</id>
    <link href="https://kwame.example/2024/my-first-tournament-game/"/>
    <published>2024-07-02T20:00:00Z</published>
    <updated>2024-07-02T20:00:00Z</updated>
    <content type="text">
      Nobody told me how loud a chess clock is. I played the Queen's Gambit, forgot the
      theory on move six, and somehow reached a rook endgame a pawn ahead. My hand was
      shaking so much I could barely write the moves down. Four hours in, my opponent
      stopped my king and we agreed a draw. Half a point! I have had promotions that
      meant less.
    </content>
  </entry>

  <entry>
    <title>Forty-one and unrated</title>
    <id>https://kwame.example/2024/forty-one-and-unrated/</id>
    <link href="https://kwame.example/2024/forty-one-and-unrated/"/>
    <published>2024-02-20T20:00:00Z</published>
    <updated>2024-02-20T20:00:00Z</updated>
    <content type="text">
      I joined a chess club because my son stopped letting me win. First night, I was
      paired with a retired bus driver who took my pawn, my knight and my rook in that
      order, then set the board up again and showed me each blunder from memory. His
      prescription is twenty tactics puzzles a day and one opening. I've started seeing
      forks in the bathroom tiles.
    </content>
  </entry>
</feed>
