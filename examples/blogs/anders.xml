<?xml version="1.0" encoding="utf-8"?>
<feed xmlns="http://www.w3.org/2005/Atom">
  <title>anders</title>
  <subtitle>A fictional blog, written for blogkin's examples.</subtitle>
  <author><name>anders</name></author>
  <id>https://anders.example/</id>
  <link rel="self" href="https://anders.example/feed.xml"/>
  <link rel="alternate" href="https://anders.example/"/>
  <updated>2025-10-14T20:00:00Z</updated>

  <entry>
    <title>Slower logins, on purpose</title>
    <id>https://anders.example/2025/slower-logins-on-purpose/</id>
    <link href="https://anders.example/2025/slower-logins-on-purpose/"/>
    <published>2025-10-14T20:00:00Z</published>
    <updated>2025-10-14T20:00:00Z</updated>
    <content type="text">
      Annual chore: raise the cost of the password hash until the server winces. Argon2
      now gets more memory and a quarter of a second. Users don't notice; an attacker
      with a rack of graphics cards does. Salts remain random and unique. Better still,
      a third of accounts have moved to passkeys, where we hold only a public key and
      check a signature. Nobody can steal a secret we never had.
    </content>
  </entry>

  <entry>
    <title>A dull ceremony</title>
    <id>https://anders.example/2025/a-dull-ceremony/</id>
    <link href="https://anders.example/2025/a-dull-ceremony/"/>
    <published>2025-06-17T20:00:00Z</published>
    <updated>2025-06-17T20:00:00Z</updated>
    <content type="text">
      We generated the new root signing key on Tuesday. One laptop with no radio, two
      witnesses, forty numbered steps. The private key was split into five secret
      shares, any three of which restore it, and the public half went into a
      certificate. Then we verified a test signature and read its hash aloud. Good
      cryptography is mostly paperwork. The only surprise was that someone brought
      cinnamon buns.
    </content>
  </entry>

  <entry>
    <title>Searching a column you cannot read</title>
    <id>https://anders.example/2025/searching-a-column-you-cannot-read/</id>
    <link href="https://anders.example/2025/searching-a-column-you-cannot-read/"/>
    <published>2025-02-18T20:00:00Z</published>
    <updated>2025-02-18T20:00:00Z</updated>
    <content type="text">
      Requirement: encrypt the passport numbers in Postgres. Second requirement, a week
      later: look people up by passport number. Ciphertext defeats an ordinary index, so
      we store a keyed hash in a second column and query that. The database sees which
      rows are equal and nothing else. The schema migration took a day. Explaining why
      it can't also match on the first three digits has taken a month.
    </content>
  </entry>

  <entry>
    <title>Twins</title>
    <id>https://anders.example/2024/twins/</id>
    <link href="https://anders.example/2024/twins/"/>
    <published>2024-11-05T20:00:00Z</published>
    <updated>2024-11-05T20:00:00Z</updated>
    <content type="text">
      Two cloned virtual machines woke from the same snapshot with the same random
      state, and produced the same nonce under the same key. With AES-GCM that exposes
      the relation between plaintexts and lets an attacker forge ciphertext. We caught
      it in staging. Keys rotated, generator reseeded on resume, cipher changed to a
      mode that tolerates repeats. I distrust any encryption design containing the words
      "cannot happen".
    </content>
  </entry>

  <entry>
    <title>Post-quantum, by the byte</title>
    <id>https://anders.example/2024/post-quantum-by-the-byte/</id>
    <link href="https://anders.example/2024/post-quantum-by-the-byte/"/>
    <published>2024-08-22T20:00:00Z</published>
    <updated>2024-08-22T20:00:00Z</updated>
    <content type="text">
      Switched our test servers to hybrid key exchange. The lattice arithmetic is fast;
      size is the trouble. An elliptic curve public key is thirty-two bytes, the new one
      over a thousand, and the handshake no longer fits in a packet. One elderly
      firewall responded by dropping it. Encryption that resists a quantum attacker is
      available today, provided your network equipment has read the protocol
      specification.
    </content>
  </entry>

  <entry>
    <title>The comparison that talked</title>
    <id>https://anders.example/2024/the-comparison-that-talked/</id>
    <link href="https://anders.example/2024/the-comparison-that-talked/"/>
    <published>2024-03-12T20:00:00Z</published>
    <updated>2024-03-12T20:00:00Z</updated>
    <content type="text">
      Code review, payment service. The message authentication tag was checked with
      ordinary string equality, which returns at the first wrong byte. That leaks
      timing, and a patient attacker can turn timing into a forged signature without
      ever learning the key. The fix is one call to a constant-time function. The
      cryptography in this protocol was otherwise flawless. It generally is, apart from
      the one line.
    </content>
  </entry>
</feed>
