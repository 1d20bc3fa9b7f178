"""`tiny_t5.py FOLDER` saves a small T5 as the hub would hold one. Like T5's own, its tokenizer has no `<` or `>`."""

import string
import sys

from tokenizers import Tokenizer, decoders, models, pre_tokenizers, processors
from transformers import PreTrainedTokenizerFast, T5Config, T5ForConditionalGeneration

WORDS = ["def", "local", "function", "for", "in", "if", "return"]
pieces = ["<pad>", "</s>", "<unk>", "▁", *string.ascii_letters, *string.digits, *"_(),:=+-", *WORDS]
pieces += [f"▁{piece}" for piece in pieces[4:]]
tokenizer = Tokenizer(models.Unigram([(piece, -1.0) for piece in pieces], unk_id=2))
tokenizer.pre_tokenizer = pre_tokenizers.Sequence([pre_tokenizers.WhitespaceSplit(), pre_tokenizers.Metaspace()])
tokenizer.decoder = decoders.Metaspace()
tokenizer.post_processor = processors.TemplateProcessing("$A </s>", special_tokens=[("</s>", 1)])
special = {"pad_token": "<pad>", "eos_token": "</s>", "unk_token": "<unk>"}
PreTrainedTokenizerFast(tokenizer_object=tokenizer, **special).save_pretrained(sys.argv[1])

size = {"vocab_size": len(pieces), "d_model": 16, "d_kv": 6, "d_ff": 32, "num_heads": 2, "num_layers": 1}
config = T5Config(**size, feed_forward_proj="gated-gelu", decoder_start_token_id=0)
T5ForConditionalGeneration(config).save_pretrained(sys.argv[1])
