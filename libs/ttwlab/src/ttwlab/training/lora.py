"""The training loop: a LoRA on the replies alone, which can stop and resume at any step."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import count, islice
from pathlib import Path
from pickle import UnpicklingError
from random import Random
from typing import Any

import torch
from peft import LoraConfig, get_peft_model
from transformers import AttentionInterface, AutoModelForCausalLM, AutoTokenizer
from transformers.integrations.sdpa_attention import sdpa_attention_forward

from ttwcore.contracts.base import BadInput, plain_line
from ttwlab.training.examples import Chat
from ttwlab.training.recipe import Recipe

PROJECTIONS = ["q_proj", "k_proj", "v_proj", "o_proj", "gate_proj", "up_proj", "down_proj"]
# Batches are cut from this many at a time, sorted by length, so that little is padding.
SORTED_BATCHES = 6
# A line can be worded in many ways, and its noise would drown what there is to learn of choosing.
CHOICE_WEIGHT = 3.0


@dataclass(frozen=True)
class Encoded:
    tokens: list[int]
    reply_from: int
    line_from: int = 0
    """In a brief reply, the tokens before this one are its choices."""


def _attention(module: Any, query: Any, key: Any, value: Any, mask: Any, **more: Any) -> Any:
    """On a CPU, attention is three times faster in float32, though all else is slower."""
    out, _ = sdpa_attention_forward(module, query.float(), key.float(), value.float(), mask, **more)
    return out.to(query.dtype), None


class Trainer:
    def __init__(self, recipe: Recipe, threads: int) -> None:
        torch.set_num_threads(threads)
        torch.manual_seed(recipe.seed)
        AttentionInterface.register("float32", _attention)
        self.recipe = recipe
        self.losses: list[float] = []
        dtype = torch.bfloat16 if torch.cpu._is_avx512_bf16_supported() else torch.float32
        try:
            self.tokenizer = AutoTokenizer.from_pretrained(recipe.base)
            self.base = AutoModelForCausalLM.from_pretrained(
                recipe.base, dtype=dtype, attn_implementation="float32"
            )
        except (OSError, ValueError) as error:
            cause = plain_line(str(error), 200)
            raise BadInput(f"--base: {recipe.base} could not be loaded ({cause})") from error
        if not self.tokenizer.chat_template:
            raise BadInput(f"--base: {recipe.base} has no chat template; name an Instruct model")
        self.base_size: int = self.base.num_parameters()
        config = LoraConfig(
            task_type="CAUSAL_LM",
            r=recipe.rank,
            lora_alpha=2 * recipe.rank,
            target_modules=PROJECTIONS,
            layers_to_transform=list(range(self.base.config.num_hidden_layers))[-recipe.layers :],
        )
        self.model = get_peft_model(self.base, config, autocast_adapter_dtype=False)
        self.weights = [weight for weight in self.model.parameters() if weight.requires_grad]
        # bfloat16 would round small updates away, so the optimiser keeps exact copies.
        self.exact = [weight.detach().float().clone() for weight in self.weights]
        self.optimiser = torch.optim.AdamW(
            self.exact, betas=(0.9, 0.98), weight_decay=0, fused=True
        )

    def encode(self, chat: Chat) -> Encoded:
        prompt = self.tokenizer.apply_chat_template(
            [message.model_dump() for message in chat[:-1]],
            add_generation_prompt=True,
            tokenize=False,
        )
        asked, reply = (
            self.tokenizer.encode(text, add_special_tokens=False)
            for text in (prompt, chat[-1].content)
        )
        choices = chat[-1].content.partition('"say"')[0] * (self.recipe.prompt == "brief")
        line_from = len(asked) + len(self.tokenizer.encode(choices, add_special_tokens=False))
        return Encoded([*asked, *reply, self.tokenizer.eos_token_id], len(asked), line_from)

    def train(self, chats: Sequence[Chat]) -> Iterator[float]:
        """Gives the loss of each step that is still to do."""
        for batch in islice(self._batches(chats), len(self.losses), self.recipe.steps):
            loss = self._loss(batch)
            if not loss.isfinite():
                raise BadInput("--learning-rate: the loss has diverged; lower it, in a new folder")
            loss.backward()
            for exact, weight in zip(self.exact, self.weights, strict=True):
                exact.grad, weight.grad = weight.grad.float(), None
            torch.nn.utils.clip_grad_norm_(self.exact, 1.0)
            self.optimiser.param_groups[0]["lr"] = self.recipe.rate_at(len(self.losses))
            self.optimiser.step()
            self._publish()
            self.losses.append(loss.item())
            yield self.losses[-1]

    def _batches(self, chats: Sequence[Chat]) -> Iterator[list[Encoded]]:
        random, size = Random(self.recipe.seed), self.recipe.batch
        stream = (chat for _ in count() for chat in random.sample(chats, len(chats)))
        while True:
            some = [self.encode(chat) for chat in islice(stream, size * SORTED_BATCHES)]
            some.sort(key=lambda one: len(one.tokens))
            for start in random.sample(range(0, len(some), size), SORTED_BATCHES):
                yield some[start : start + size]

    def _loss(self, batch: list[Encoded]) -> Any:
        """Padding goes on the right, where causal attention needs no mask."""
        tokens = torch.zeros(len(batch), max(len(one.tokens) for one in batch), dtype=torch.long)
        weights = torch.zeros_like(tokens, dtype=torch.float)
        for row, one in enumerate(batch):
            tokens[row, : len(one.tokens)] = torch.tensor(one.tokens)
            weights[row, one.reply_from : len(one.tokens)] = 1
            weights[row, one.reply_from : one.line_from] = CHOICE_WEIGHT
        in_reply = weights > 0
        hidden = self.base.get_decoder()(tokens[:, :-1], use_cache=False).last_hidden_state
        logits = self.base.get_output_embeddings()(hidden[in_reply[:, 1:]])
        losses = torch.nn.functional.cross_entropy(
            logits.float(), tokens[in_reply], reduction="none"
        )
        return (losses * weights[in_reply]).sum() / weights.sum()

    def _publish(self) -> None:
        for exact, weight in zip(self.exact, self.weights, strict=True):
            weight.data.copy_(exact)

    def save_checkpoint(self, file: Path) -> None:
        state = {"exact": self.exact, "moments": self.optimiser.state_dict(), "losses": self.losses}
        torch.save(state, draft := file.with_suffix(".part"))
        draft.replace(file)

    def resume(self, file: Path) -> None:
        try:
            state = torch.load(file, weights_only=True)
        except (OSError, RuntimeError, EOFError, LookupError, UnpicklingError) as error:
            raise BadInput(f"{file} is damaged; delete it to train from the start") from error
        for exact, saved in zip(self.exact, state["exact"], strict=True):
            exact.copy_(saved)
        self.optimiser.load_state_dict(state["moments"])
        self.losses[:] = state["losses"]
        self._publish()

    def save_adapter(self, folder: Path) -> None:
        """In peft's format, at two bytes a weight."""
        halved = {
            name: weight.detach().to(torch.bfloat16)
            for name, weight in self.model.named_parameters()
            if weight.requires_grad
        }
        self.model.save_pretrained(folder, state_dict=halved, save_embedding_layers=False)
