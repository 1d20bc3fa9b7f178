-- A stored analysis gains the rest of a diagnosis, from what its repair says, so a student keeps their place on the ladder.
UPDATE analyses SET version = 2, content = json_set(
  content,
  '$.finding', CASE WHEN NOT content ->> '$.repair.rewrite' AND content ->> '$.repair.step.changes[0].line' > 0 THEN
    json_object(
      'place', json_object('line', content ->> '$.repair.step.changes[0].line', 'within', content ->> '$.repair.step.within'),
      'cause', NULL,
      'evidence', NULL
    )
  END,
  '$.confidence', CASE
    WHEN json_type(content, '$.repair') = 'null' THEN 'tests'
    WHEN content ->> '$.repair.rewrite' OR json_array_length(content, '$.repair.step.changes') = 0 THEN 'location'
    WHEN content ->> '$.repair.step.tooLarge' THEN 'operation'
    ELSE 'code'
  END,
  '$.repair.rule', NULL
)
WHERE version = 1 AND json_valid(content);

-- A far-off program that passes is no repair of the student's.
UPDATE analyses SET cache_key = NULL, content = json_set(content, '$.repair', NULL)
WHERE version = 2 AND content ->> '$.confidence' = 'location';
UPDATE masks SET outcome = 'none' WHERE outcome = 'rewrite';
DELETE FROM rehearsals WHERE outcome = 'rewrite';
