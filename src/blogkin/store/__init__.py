"""Where posts and derived arrays are kept. docs/library.md states the rules.

Terms: a *source* is a file, a blog's folder or a feed. A *version* is what one source last said of
one post, and is one row for each of the post's writers. A post *shows* one of its versions. A
*ref* is a number that stays with a post through edits. A *mark* is a digest of a withdrawn post.

One `add` or `refresh` goes through these modules:

1. `staging` sorts what was read into blocks of whole writers, as the rows of `rows`.
2. `moves` finds the sources and writers that were renamed or redirected.
3. `importing` takes each block through steps 4 to 7, and counts the results in a `tally`.
4. `blocklist` leaves out removed writers, and `namesakes` refuses to confuse two writers.
5. `versions` replaces each source's earlier versions, by the rules of `matching`.
6. `withdrawal` leaves out the posts that have a mark.
7. `writing` stores the difference, within the transaction of an `editor`.
8. `scrubbing` erases what deleted text has left in the files.

Queries see only the `post_store` protocol. `database` implements it on SQLite, with `connection`,
`schema`, `migration` and `integrity`; `temporary` does so for `--from`, with steps 1, 5 and 6.
`removal`, `subscriptions` and `dead_ends` look after their own tables. `cache` and `arrayfile`
hold derived arrays, and `scratch` temporary files. `whole_files` replaces a file in one step.
"""
