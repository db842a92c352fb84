<?xml version="1.0" encoding="utf-8"?>
<feed xmlns="http://www.w3.org/2005/Atom">
  <title>leila</title>
  <subtitle>A fictional blog, written for blogkin's examples.</subtitle>
  <author><name>leila</name></author>
  <id>https://leila.example/</id>
  <link rel="self" href="https://leila.example/feed.xml"/>
  <link rel="alternate" href="https://leila.example/"/>
  <updated>2025-07-13T20:00:00Z</updated>

  <entry>
    <title>A weekend in the French Defence</title>
    <id>https://leila.example/2025/a-weekend-in-the-french-defence/</id>
    <link href="https://leila.example/2025/a-weekend-in-the-french-defence/"/>
    <published>2025-07-13T20:00:00Z</published>
    <updated>2025-07-13T20:00:00Z</updated>
    <content type="text">
      Five rounds in a school gymnasium, my first chess tournament for a decade. With
      Black I played the French, locked the pawns and spent hours apologising to my bad
      bishop. Two wins, two draws, and a loss to a boy of nine who sacrificed a knight,
      announced checkmate and asked whether I would like to see where I went wrong. My
      rating rose by four points.
    </content>
  </entry>

  <entry>
    <title>Three things a hash is not</title>
    <id>https://leila.example/2025/three-things-a-hash-is-not/</id>
    <link href="https://leila.example/2025/three-things-a-hash-is-not/"/>
    <published>2025-03-18T20:00:00Z</published>
    <updated>2025-03-18T20:00:00Z</updated>
    <content type="text">
      It is not encryption: there is no key and nothing to decrypt. It is not a
      signature, since an attacker who alters the message can simply hash it again. And
      a fast one is no place for a password, which wants a salt and a deliberately
      expensive function. I have marked sixty cryptography papers this week, and offer
      this paragraph in the hope of marking different mistakes next year.
    </content>
  </entry>

  <entry>
    <title>One rook move</title>
    <id>https://leila.example/2024/one-rook-move/</id>
    <link href="https://leila.example/2024/one-rook-move/"/>
    <published>2024-12-14T20:00:00Z</published>
    <updated>2024-12-14T20:00:00Z</updated>
    <content type="text">
      I showed the last game of the world championship to our chess club without saying
      where the mistake came. White is a pawn down in an endgame that should be drawn,
      offers to trade rooks, and only then sees that his bishop is trapped in the
      corner. Nobody laughed. We have all made that blunder, with less on the clock and
      nobody watching but our opponent.
    </content>
  </entry>

  <entry>
    <title>Lattices become official</title>
    <id>https://leila.example/2024/lattices-become-official/</id>
    <link href="https://leila.example/2024/lattices-become-official/"/>
    <published>2024-08-15T20:00:00Z</published>
    <updated>2024-08-15T20:00:00Z</updated>
    <content type="text">
      The post-quantum standards are out, and my inbox wants to know whether RSA is
      dead. No machine can factor such keys today. But an attacker may record ciphertext
      now and decrypt it in twenty years, so key exchange should move first; signatures
      can follow. I favour a hybrid protocol, lattice and elliptic curve together, with
      both secrets fed through a hash. New cryptography deserves a chaperone.
    </content>
  </entry>

  <entry>
    <title>A secret agreed in public</title>
    <id>https://leila.example/2024/a-secret-agreed-in-public/</id>
    <link href="https://leila.example/2024/a-secret-agreed-in-public/"/>
    <published>2024-04-23T20:00:00Z</published>
    <updated>2024-04-23T20:00:00Z</updated>
    <content type="text">
      We did Diffie-Hellman aloud today, with a prime small enough for the whiteboard.
      Two students exchanged public keys across the room and arrived at the same secret
      while thirty eavesdroppers took notes. Applause. Then I had a third carry the
      messages, and she quietly substituted her own. Encryption without authentication
      gives you a very private conversation with the attacker. Next week, therefore,
      signatures and certificates.
    </content>
  </entry>

  <entry>
    <title>Once means once</title>
    <id>https://leila.example/2024/once-means-once/</id>
    <link href="https://leila.example/2024/once-means-once/"/>
    <published>2024-02-13T20:00:00Z</published>
    <updated>2024-02-13T20:00:00Z</updated>
    <content type="text">
      I gave my students two messages encrypted with the same key and nonce, and no
      other hints. Combine the ciphertexts and the keystream cancels, leaving one
      plaintext laid over the other. By guessing common words they had both inside
      twenty minutes. The cipher was ChaCha20, and nothing whatever is wrong with it.
      Cryptography usually fails like this, with the lock intact and the door off its
      hinges.
    </content>
  </entry>
</feed>
