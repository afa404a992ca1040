from . import datasets as datasets
from . import plots as plots
from .analysis.evaluation import compare_methods as compare_methods
from .analysis.evaluation import evaluate as evaluate
from .api.group_lexicons import induce_by as induce_by
from .api.groups import compare as compare
from .api.groups import trajectories as trajectories
from .api.lexicons import embed as embed
from .api.lexicons import induce as induce
from .api.mentions import mentions as mentions
from .corpus.build import read_corpus as read_corpus
from .corpus.model import Corpus as Corpus
from .corpus.model import load_corpus as load_corpus
from .groups.document_means import mean_scores as mean_scores
from .groups.tones import Estimator as Estimator
from .lexicon.model import Lexicon as Lexicon
from .lexicon.model import combine as combine
from .lexicon.model import load_lexicon as load_lexicon
from .messages import InputError as InputError
from .report import write_report as write_report
from .seed_files import load_seeds as load_seeds
from .seeds import Seeds as Seeds
from .space.model import Space as Space
from .space.model import load_space as load_space
from .space.vectors import load_vectors as load_vectors
from .transformer import LexiconScorer as LexiconScorer

__version__: str
