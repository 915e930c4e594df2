"""Everything the game says, in English and in Portuguese. Messages under the board must fit in 40 columns."""

from dataclasses import dataclass

from optimal.game.titles import TITLES
from optimal.puzzle.answers import Language

TEXTS: dict[str, tuple[str, str]] = {
    # The bars
    "daily": ("Daily", "Diário"),
    "practice": ("Practice", "Treino"),
    "hard": ("Hard", "Difícil"),
    "list": ("2021 word list", "Estilo Termo"),
    "other_language": ("Português", "English"),
    "tips": ("Tips", "Dicas"),
    "review": ("Review", "Análise"),
    "undo": ("Undo", "Desfazer"),
    "restart": ("Restart", "Recomeçar"),
    "new": ("New word", "Outra palavra"),
    "copy": ("Copy", "Copiar"),
    "stats": ("Stats", "Placar"),
    "options": ("Options", "Opções"),
    "help": ("Help", "Ajuda"),
    "quit": ("Quit", "Sair"),
    "delete": ("DEL", "APAGA"),
    # Under the board
    "begin": ("Type a five-letter word, then Enter", "Digite uma palavra e tecle Enter"),
    "last_guess": ("Last guess!", "Última tentativa!"),
    "won": ("{}  Solved in {}.", "{}  Acertou em {}."),
    "praise": (
        "Incredible!|Brilliant!|Excellent!|Well done!|Got it!|Just in time!",
        "Inacreditável!|Brilhante!|Excelente!|Muito bem!|Boa!|Por pouco!",
    ),
    "lost": ("The word was {}.", "A palavra era {}."),
    "finish_old": ("Finish this one, or ^D for today's", "Termine este, ou ^D para o de hoje"),
    "new_day": ("A new daily puzzle is ready: press ^D", "Há um novo desafio diário: tecle ^D"),
    "spelling": ("The word needs five letters", "A palavra precisa de cinco letras"),
    "unknown": ("{} is not in the word list", "{} não está na lista de palavras"),
    "repeated": ("You have already played {}", "Você já jogou {}"),
    "misplaced": ("Hard mode: letter {} must be {}", "Modo difícil: a {}ª letra deve ser {}"),
    "missing": ("Hard mode: the word must contain {}", "Modo difícil: a palavra deve ter {}"),
    "over": ("This game is over. ^N for a new word", "O jogo acabou. ^N para outra palavra"),
    "recorded": ("Result recorded. ^P to practise", "Resultado registrado. ^P para treinar"),
    "empty": ("There is no guess to take back", "Não há tentativa para desfazer"),
    "stale": ("The board changed in another window", "O tabuleiro mudou em outra janela"),
    "no_word": ("There are no letters to paste", "Não há letras para colar"),
    "hard_on": ("Hard mode is on", "Modo difícil ligado"),
    "hard_off": ("Hard mode is off", "Modo difícil desligado"),
    "hard_on_later": ("Hard mode starts with the next board", "Modo difícil a partir do próximo jogo"),
    "hard_off_later": ("Hard mode ends with this board", "Modo normal a partir do próximo jogo"),
    "copied": ("Squares sent to the clipboard", "Enviado à área de transferência"),
    "not_over": ("Finish the game to share it", "Termine o jogo para compartilhar"),
    # Notices
    "damaged": (
        "The saved game was damaged. It is kept as {}.",
        "O jogo salvo estava danificado. Ele foi guardado como {}.",
    ),
    "failed": ("That did not work", "Não deu certo"),
    # Tips
    "left_one": ("1 answer left", "Resta 1 resposta"),
    "left": ("{} answers left", "Restam {} respostas"),
    "bits": ("{} bits", "{} bits"),
    "more": ("+{} more", "e mais {}"),
    "path": ("Path so far", "Caminho até aqui"),
    "path_columns": ("left|bits", "restam|bits"),
    "optimal": ("Optimal guess", "Jogada ótima"),
    "opener": ("Best known opener", "Melhor abertura conhecida"),
    "best_so_far": ("Best so far, not proven", "Melhor até agora, sem prova"),
    "gamble": ("Best chance", "Melhor chance"),
    "expected": ("{} guesses expected", "média de {} jogadas"),
    "worst": ("{} at worst", "{} no pior caso"),
    "no_guarantee": ("No win is guaranteed.", "Não há vitória garantida."),
    "win_chance": ("wins {} of the time", "vence {} das vezes"),
    "alternatives": ("Alternatives", "Alternativas"),
    "alternative_columns": ("expected|worst|bits", "média|pior|bits"),
    "can_win": ("* may be the answer", "* pode ser a resposta"),
    "more_tied": ("{} more tied with the last.", "Mais {} em empate com a última."),
    "incomplete": ("Time ran out: better guesses may be missing.", "O tempo acabou: pode haver jogadas melhores."),
    "unranked": ("Not ranked by exact search.", "Sem classificação por busca exata."),
    "branches": ("Branches of {}", "Ramos de {}"),
    "branch_columns": ("|left|chance|then", "|restam|chance|depois"),
    "wins": ("wins", "vence"),
    "searching": ("Searching...", "Calculando..."),
    "loading": (
        "Searching... The first search ever can take 20 seconds or more to start.",
        "Calculando... A primeira busca pode levar 20 segundos ou mais para começar.",
    ),
    "scroll": ("Up/Down scroll", "Setas rolam"),
    # The review
    "against": ("Against optimal play", "Contra o jogo ótimo"),
    "review_columns": ("|left|best|loss|luck", "|restam|melhor|perda|sorte"),
    "par": ("Par (optimal play)", "Par (jogo ótimo)"),
    "loss": ("Loss from your guesses", "Perda nas suas jogadas"),
    "luck": ("Luck (below 0 is good)", "Sorte (negativa é boa)"),
    "score": ("Your guesses", "Suas tentativas"),
    "score_lost": ("Guesses, had you played on", "Tentativas, se continuasse"),
    "flawless": ("Every guess was optimal.", "Todas as jogadas foram ótimas."),
    "forfeit": ("Guess {} gave up a guaranteed win.", "A jogada {} abriu mão da vitória certa."),
    "estimate": ("~ is an estimate: time ran out.", "~ é estimativa: o tempo acabou."),
    # Statistics
    "stats_title": ("Daily puzzles in English", "Desafios diários em português"),
    "stats_columns": ("played|won|streak|best", "jogos|vitórias|sequência|melhor"),
    "average": ("A win takes you {} guesses.", "Você vence em {} tentativas."),
    "next_daily": ("Next puzzle in {} h {} min.", "Próximo desafio em {} h {} min."),
    # Dialogs
    "close": ("Esc closes", "Esc fecha"),
    "ask_restart": (
        "Clear your guesses? The word stays the same.",
        "Apagar suas tentativas? A palavra continua a mesma.",
    ),
    "ask_new": ("Give up this practice game for a new word?", "Desistir deste treino e sortear outra palavra?"),
    "no": ("No, keep playing", "Não, continuar jogando"),
    "yes": ("Yes", "Sim"),
    "option_hard": ("Hard mode: reuse every hint", "Modo difícil: usar todas as pistas"),
    "option_colour": ("Colours", "Cores"),
    "option_contrast": ("High contrast: orange and blue", "Alto contraste: laranja e azul"),
    "option_ascii": ("ASCII characters only", "Somente caracteres ASCII"),
    "forced": ("(set by the terminal)", "(definido pelo terminal)"),
    "help_title": ("How to play", "Como jogar"),
    "help_rules": (
        "Find the five-letter word in six guesses. After each, the tiles say:",
        "Descubra a palavra em seis tentativas. Os acentos entram sozinhos.",
    ),
    "help_list": (
        f"Words: {TITLES['original']}, on this game's own calendar.",
        "Palavras: uma lista no estilo do Termo, em calendário próprio.",
    ),
    "help_word": ("crane", "turma"),
    "help_G": ("{} is in the right place", "{} está no lugar certo"),
    "help_Y": ("{} is in the word, but elsewhere", "{} está na palavra, mas em outro lugar"),
    "help_B": ("{} is not in the word", "{} não está na palavra"),
    "help_keys": (
        "Enter:play the word|Left Right:move the cursor|Space:leave a gap|Esc:clear the row|"
        "Tab:tips, or the review|Up Down:scroll the tips|^Z:undo a guess|^R:restart the board|"
        "^D:today's puzzle|^P:practice|^N:new practice word|^L:Português|"
        "^T:hard mode|^Y:copy the squares|^S:statistics|^O:options|? F1:this help|^Q ^C:quit",
        "Enter:jogar a palavra|Esq. Dir.:mover o cursor|Espaço:pular uma casa|Esc:limpar a linha|"
        "Tab:dicas ou análise|Cima Baixo:rolar as dicas|^Z:desfazer a jogada|^R:recomeçar o jogo|"
        "^D:desafio de hoje|^P:treino|^N:outra palavra|^L:English|"
        "^T:modo difícil|^Y:copiar o resultado|^S:placar|^O:opções|? F1:esta ajuda|^Q ^C:sair",
    ),
    "help_mouse": (
        "^ is Ctrl. You can also click tiles, keys, bars and words in the tips.",
        "^ é Ctrl. Clique também nas casas, teclas, barras e palavras das dicas.",
    ),
}


@dataclass(frozen=True)
class Texts:
    """Call it with a key of TEXTS, and the values for its gaps."""

    language: Language

    def __call__(self, key: str, *values: object) -> str:
        return TEXTS[key][self.language == "pt"].format(*values)

    def each(self, key: str) -> list[str]:
        return self(key).split("|")

    def number(self, value: float, decimals: int = 0, *, signed: bool = False) -> str:
        text = f"{round(value, decimals) + 0.0:{'+' * signed},.{decimals}f}"
        return text.translate(str.maketrans(",.", ".,")) if self.language == "pt" else text

    def percent(self, chance: float) -> str:
        """A chance, never rounded to impossible or certain."""
        if 0 < chance < 0.001:
            return f"<{self.number(0.1, 1)}%"
        return f"{self.number(min(100 * chance, 99.9), 1)}%" if 0 < chance < 1 else f"{chance:.0%}"
