//===-- BifrostTupleSearch.cpp - Choose the tuples of a region ------------===//
//
// Part of the Mali LLVM backend, under the Apache License v2.0 with LLVM
// Exceptions. See LICENSE for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// A beam search from the top of the region, one tuple a step. Going downwards
// makes the port rules exact: when a tuple is chosen, it is known which sources
// are passthroughs and which results of the tuple before still need a write.
//
// A step extends each kept schedule by every legal pair of its most urgent
// nodes, both within the open clause and as the start of a new one, and keeps
// the few cheapest. The cost is mainly a lower bound on the tuples still to
// come, from the load of each unit and from the critical path.
//
//===----------------------------------------------------------------------===//

#include "BifrostRegion.h"
#include "llvm/CodeGen/MachineInstr.h"

using namespace llvm;
using namespace llvm::Mali;
using namespace llvm::Mali::Bifrost;

namespace {

// The terms of the cost. One whole tuple comes to about 256.

/// For each half tuple of the lower bound.
constexpr int BoundCost = 64;
/// For each node that is left, and more if only the busier unit can run it.
constexpr int NodeCost = 64;
constexpr int BusierUnitCost = 32;
/// For each step of urgency of the nodes that are left.
constexpr int UrgencyCost = 4;
constexpr int ClauseCost = 12;
/// For reading the result of a message sent within MessageLatency tuples.
constexpr int StallCost = 6;
/// For doing so while another message to memory could have been sent first.
constexpr int SerialCost = 320;
/// For leaving two results, which keeps the clause open and takes a read port.
constexpr int TwoWritesCost = 4;

/// How many of the most urgent nodes are tried on each unit.
constexpr int CandidatesPerSide = 4;

/// What does not change during the search.
struct NodeFacts {
  /// The fewest tuples that must follow its own, on each side.
  std::array<int, 2> Height = {};
  /// The same in half tuples, with the latency of messages.
  int Urgency = 0;
  /// Places that it takes on a given side, and in all.
  std::array<uint8_t, 2> Bound = {};
  uint8_t Places = 1;
  uint8_t NumDefs = 0;
  bool IsRemote = false;
  uint64_t Hash = 0;

  int minHeight() const { return std::min(Height[OnFMA], Height[OnADD]); }
};

/// The part of a partial schedule that its cost depends on.
struct Progress {
  std::array<int, 2> BoundLeft = {};
  int PlacesLeft = 0;
  int NodesLeft = 0;
  int UrgencyLeft = 0;
  int Penalty = 0;
  uint64_t Hash = 0;

  void remove(const NodeFacts &Facts) {
    for (Side S : BothSides)
      BoundLeft[S] -= Facts.Bound[S];
    PlacesLeft -= Facts.Places;
    --NodesLeft;
    UrgencyLeft -= Facts.Urgency;
    Hash ^= Facts.Hash;
  }
};

struct OpenClause {
  int Start = 0;
  SmallVector<FAUUse, MaxTuples> FAU;
  bool HasMessage = false;
  bool HasRemote = false;
  bool HasRelative = false;
  bool MustEnd = true;
  /// The results of its latest tuple, and how many would need a write if the
  /// clause ended there.
  std::array<Index, 2> Latest = {NoIndex, NoIndex};
  bool HasForcedWrite = false;
  unsigned Writes = 0;
};

struct State {
  struct NodeState {
    int16_t Time = -1;
    Index PredsLeft = 0;
  };
  SmallVector<NodeState, 0> Nodes;
  SmallVector<Index, 0> UsersLeft;
  /// The live values after each node, if the rest ran in the original order.
  SmallVector<int16_t, 0> Live;
  /// The nodes whose predecessors are placed, the most urgent first.
  SmallVector<Index, 32> Ready;
  /// The first node that is not placed.
  Index Frontier = 0;
  /// The node whose feeder is in the latest tuple.
  Index Awaited = NoIndex;
  /// When the latest message whose result has been read was sent.
  int AwaitedUpTo = -1;
  OpenClause Clause;
  Progress Left;
  int History = -1;
};

struct Candidate {
  Placement What;
  int Penalty = 0;
};

struct Move {
  unsigned Parent;
  PlannedTuple Tuple;
  FAUUse FAU;
  unsigned Writes;
  Progress Left;
  int Cost;
};

class TupleSearch {
public:
  TupleSearch(const Region &R, unsigned Width, int MaxLive);
  Schedule run();

private:
  void computeFacts();
  State getInitialState() const;
  void makeReady(State &S, Index N) const;

  void expand(unsigned Parent);
  void expandInClause();
  bool isHoistable(Index N) const;
  std::optional<Candidate> admit(Index N, Role As, Index Beside);
  void collect(Index N);
  void tryUnlocked(const Candidate &First, Side Where);
  void tryTuple(const Candidate &FMA, const Candidate &ADD);
  int getCost(const Move &M) const;
  bool isLegal(Move &M) const;
  bool hasEnoughPorts(const PlannedTuple &Tup) const;
  bool needsWrite(Index V, const PlannedTuple &Tup) const;

  void apply(const Move &M, State &S);
  void place(State &S, Index N) const;

  const Region &R;
  const unsigned Width;
  const int MaxLive;
  std::vector<NodeFacts> Facts;
  std::vector<State> Beam, Spare;
  /// The best moves of this step, the cheapest first.
  SmallVector<Move, 8> Best;
  std::vector<std::pair<int, PlannedTuple>> History;
  int Time = 0;
  int TopUrgency = 0;

  // The schedule that is being extended, and the clause that the tuple joins.
  unsigned Parent = 0;
  const State *From = nullptr;
  const OpenClause *Clause = nullptr;
  std::array<SmallVector<Candidate, 16>, 2> Candidates;
  bool CanSendRemote = false;
  bool WantsNewClause = false;
  /// The ready nodes that the most tuples must follow.
  SmallVector<Index, 4> Highest;
  /// The most live values between the frontier and each node.
  std::vector<int16_t> PeakBefore;
};

} // namespace

//===----------------------------------------------------------------------===//
// Setting out
//===----------------------------------------------------------------------===//

TupleSearch::TupleSearch(const Region &R, unsigned Width, int MaxLive)
    : R(R), Width(Width), MaxLive(MaxLive), Facts(R.Nodes.size()),
      PeakBefore(R.Nodes.size()) {
  computeFacts();
}

/// Whether the result of \p N may have to come from outside the core.
static bool isRemoteRead(const Node &N) {
  if (N.Received.empty())
    return false;
  MessageKind Kind = lookupInstrDesc(N.MI->getOpcode())->Message;
  return Kind == MessageTexture || Kind == MessageVarTex ||
         (Kind == MessageLoad && !getModifier(*N.MI, OpName::seg));
}

void TupleSearch::computeFacts() {
  for (const RegionValue &V : R.Values)
    if (V.Def != NoIndex && !V.IsUndefined)
      ++Facts[V.Def].NumDefs;

  constexpr int Never = 1 << 14;
  for (Index I = R.Nodes.size(); I--;) {
    const Node &N = R.Nodes[I];
    NodeFacts &F = Facts[I];
    bool IsPair = N.Whole.Forms.IsPair;
    F.Bound = {IsPair || !N.runsOn(OnADD), IsPair || !N.runsOn(OnFMA)};
    F.Places += IsPair;
    F.IsRemote = isRemoteRead(N);
    // Any well-mixed numbers will do, as long as they never change.
    F.Hash = (I + 1) * 0x9e3779b97f4a7c15;
    F.Hash = (F.Hash ^ F.Hash >> 31) * 0xbf58476d1ce4e5b9;

    for (const Edge &Succ : N.Succs) {
      const NodeFacts &After = Facts[Succ.Node];
      bool MayShare = !IsPair && After.Places == 1;
      for (Side S : BothSides) {
        int Height = After.minHeight() + 1;
        if (MayShare && Succ.Limit <= (S == OnFMA ? Delay::Stage : Delay::None))
          Height = std::min(Height, After.Height[S == OnFMA ? OnADD : OnFMA]);
        F.Height[S] = std::max(F.Height[S], Height);
      }
      int HalfTuples = Succ.Limit <= Delay::Stage && N.runsOn(OnFMA) ? 1 : 2;
      if (Succ.Limit == Delay::NextClause && !N.Received.empty())
        HalfTuples = 2 * R.MessageLatency;
      F.Urgency = std::max(F.Urgency, After.Urgency + HalfTuples);
    }
    for (Side S : BothSides)
      if (!N.runsOn(S))
        F.Height[S] = Never;
  }
}

void TupleSearch::makeReady(State &S, Index N) const {
  auto *Place = partition_point(S.Ready, [&](Index Other) {
    return std::pair(-Facts[Other].Urgency, Other) <
           std::pair(-Facts[N].Urgency, N);
  });
  S.Ready.insert(Place, N);
}

State TupleSearch::getInitialState() const {
  State S;
  for (auto [I, N] : enumerate(R.Nodes)) {
    S.Nodes.push_back({-1, Index(N.Preds.size())});
    if (N.Preds.empty())
      makeReady(S, I);
    for (Side Where : BothSides)
      S.Left.BoundLeft[Where] += Facts[I].Bound[Where];
    S.Left.PlacesLeft += Facts[I].Places;
    S.Left.UrgencyLeft += Facts[I].Urgency;
  }
  S.Left.NodesLeft = R.Nodes.size();

  S.Live.resize(R.Nodes.size() + 1);
  for (const RegionValue &V : R.Values) {
    S.UsersLeft.push_back(V.Users.size());
    if (V.IsUndefined)
      continue;
    ++S.Live[V.Def == NoIndex ? 0 : V.Def];
    --S.Live[V.IsLiveOut       ? R.Nodes.size()
             : V.Users.empty() ? V.Def + 1
                               : V.Users.back()];
  }
  for (unsigned I = 1; I != S.Live.size(); ++I)
    S.Live[I] += S.Live[I - 1];
  return S;
}

//===----------------------------------------------------------------------===//
// Which nodes can go next
//===----------------------------------------------------------------------===//

/// Running the rest in the original order must stay possible within MaxLive.
bool TupleSearch::isHoistable(Index N) const {
  int Growth = Facts[N].NumDefs;
  if (N == From->Frontier || PeakBefore[N] + Growth <= MaxLive)
    return true;
  for (Index V : R.Nodes[N].inputs())
    Growth -= From->UsersLeft[V] == 1 && !R.Values[V].IsLiveOut &&
              !R.Values[V].IsUndefined;
  return Growth <= 0 || PeakBefore[N] + Growth <= MaxLive;
}

/// Whether \p N suits the open clause. Every predecessor but \p Beside is in an
/// earlier tuple.
std::optional<Candidate> TupleSearch::admit(Index N, Role As, Index Beside) {
  const Node &Next = R.Nodes[N];
  if ((As == Role::Whole && Next.MustSplit) || !isHoistable(N))
    return std::nullopt;
  auto Postpone = [&] {
    WantsNewClause = true;
    return std::nullopt;
  };
  if ((Next.TakesMessagePlace && Clause->HasMessage) ||
      (Next.Whole.Forms.any().FAU.Relative && Clause->HasRelative))
    return Postpone();

  Candidate Result = {{N, As}};
  int When = Time + (As == Role::Feeder);
  for (const Edge &Pred : Next.Preds) {
    if (Pred.Limit < Delay::Port || Pred.Node == Beside)
      continue;
    int Then = From->Nodes[Pred.Node].Time;
    if (Then >= Clause->Start &&
        (Pred.Limit == Delay::NextClause || When - Then < 2))
      return Postpone();
    if (When - Then >= R.MessageLatency || R.Nodes[Pred.Node].Received.empty())
      continue;
    // The wait comes before the whole clause, its message included.
    bool IsPending = Facts[Pred.Node].IsRemote && Then > From->AwaitedUpTo;
    WantsNewClause |= IsPending && Clause->HasRemote;
    Result.Penalty =
        std::max(Result.Penalty,
                 IsPending && (CanSendRemote || Clause->HasRemote) ? SerialCost
                                                                   : StallCost);
  }
  return Result;
}

void TupleSearch::collect(Index N) {
  const Node &Next = R.Nodes[N];
  for (Role As : {Role::Whole, Role::Feeder}) {
    // After a feeder, the clause must have room for any constant.
    if (As == Role::Feeder &&
        (!Next.Split || Clause->FAU.size() + 2 > MaxConstants))
      break;
    std::optional<Candidate> C = admit(N, As, NoIndex);
    if (!C)
      continue;
    const UnitForms &Forms = Next.job(As).Forms;
    if (Forms.IsPair)
      tryTuple(*C, {C->What});
    else
      for (Side S : BothSides)
        if (Forms.On[S].exists())
          Candidates[S].push_back(*C);
  }
}

/// Tries \p First beside each node that waits for nothing else.
void TupleSearch::tryUnlocked(const Candidate &First, Side Where) {
  if (First.What.As == Role::Feeder)
    return;
  Side Other = Where == OnFMA ? OnADD : OnFMA;
  int Budget = CandidatesPerSide;
  for (const Edge &Succ : R.Nodes[First.What.Node].Succs) {
    const Node &Next = R.Nodes[Succ.Node];
    if (Succ.Limit > (Where == OnFMA ? Delay::Stage : Delay::None) ||
        From->Nodes[Succ.Node].PredsLeft != 1 || !Next.runsOn(Other) ||
        Next.Whole.Forms.IsPair)
      continue;
    if (auto Second = admit(Succ.Node, Role::Whole, First.What.Node))
      Where == OnFMA ? tryTuple(First, *Second) : tryTuple(*Second, First);
    if (!--Budget)
      break;
  }
}

void TupleSearch::expandInClause() {
  for (auto &List : Candidates)
    List.clear();
  const Candidate Nothing;

  // The readers of passthroughs cost the fewest ports, and the frontier always
  // fits somehow, so these are tried however little their urgency.
  auto IsFavoured = [&](Index N) {
    return N == From->Frontier || any_of(R.Nodes[N].Whole.Reads, [&](Index V) {
             return is_contained(Clause->Latest, V);
           });
  };
  for (Index N : From->Ready) {
    auto HasRoom = [&](Side S, int Room) {
      return R.Nodes[N].runsOn(S) && int(Candidates[S].size()) < Room;
    };
    if (N != From->Awaited &&
        (HasRoom(OnFMA, CandidatesPerSide) ||
         HasRoom(OnADD, CandidatesPerSide) || IsFavoured(N)))
      collect(N);
  }

  if (From->Awaited != NoIndex) {
    Candidate Fed = {{From->Awaited, Role::Fed}};
    const UnitForms &Forms = R.Nodes[From->Awaited].job(Role::Fed).Forms;
    if (Forms.IsPair)
      return tryTuple(Fed, Fed);
    for (Side S : BothSides)
      if (Forms.On[S].exists())
        Candidates[S].push_back(Fed);
  }

  for (const Candidate &FMA : Candidates[OnFMA]) {
    tryUnlocked(FMA, OnFMA);
    for (const Candidate &ADD : Candidates[OnADD])
      if (FMA.What.Node != ADD.What.Node)
        tryTuple(FMA, ADD);
    tryTuple(FMA, Nothing);
  }
  for (const Candidate &ADD : Candidates[OnADD]) {
    tryUnlocked(ADD, OnADD);
    tryTuple(Nothing, ADD);
  }
  // An empty tuple carries the second write, so that the clause can end.
  if (Clause->Writes > MaxFinalWrites)
    tryTuple(Nothing, Nothing);
}

void TupleSearch::expand(unsigned Which) {
  Parent = Which;
  From = &Beam[Parent];

  int16_t Peak = 0;
  for (unsigned N = From->Frontier; N < R.Nodes.size(); ++N) {
    PeakBefore[N] = Peak;
    if (From->Nodes[N].Time < 0)
      Peak = std::max(Peak, From->Live[N]);
  }
  CanSendRemote = any_of(From->Ready, [&](Index N) {
    return Facts[N].IsRemote && isHoistable(N);
  });
  Highest.clear();
  for (Index N : From->Ready) {
    Highest.insert(find_if(Highest,
                           [&](Index Other) {
                             return Facts[Other].minHeight() <
                                    Facts[N].minHeight();
                           }),
                   N);
    if (Highest.size() > 3)
      Highest.pop_back();
  }

  // A clause that is nearly full may end where that is cheap.
  WantsNewClause =
      From->Clause.MustEnd || From->Clause.FAU.size() + 2 > MaxConstants;
  if (!From->Clause.MustEnd) {
    Clause = &From->Clause;
    expandInClause();
  }
  if (WantsNewClause && From->Clause.Writes <= MaxFinalWrites &&
      From->Awaited == NoIndex) {
    OpenClause Fresh;
    Fresh.Start = Time;
    Clause = &Fresh;
    expandInClause();
  }
}

//===----------------------------------------------------------------------===//
// Judging a tuple
//===----------------------------------------------------------------------===//

/// Calls \p Visit with each placement of \p Tup, and with a pair only once.
template <typename VisitorT>
static void forEachPlacement(const PlannedTuple &Tup, VisitorT Visit) {
  if (Tup.On[OnFMA])
    Visit(Tup.On[OnFMA], OnFMA);
  if (Tup.On[OnADD] && Tup.On[OnADD].Node != Tup.On[OnFMA].Node)
    Visit(Tup.On[OnADD], OnADD);
}

/// Whether anything after \p Tup, or outside its ports, reads \p V.
bool TupleSearch::needsWrite(Index V, const PlannedTuple &Tup) const {
  if (V == NoIndex)
    return false;
  unsigned Served = 0;
  forEachPlacement(Tup, [&](Placement P, Side) {
    Served +=
        P.As != Role::Feeder && is_contained(R.Nodes[P.Node].Whole.Reads, V);
  });
  return R.Values[V].NeedsRegister || From->UsersLeft[V] > Served;
}

bool TupleSearch::hasEnoughPorts(const PlannedTuple &Tup) const {
  SmallVector<Index, 2 * MaxSources> Ports;
  forEachPlacement(Tup, [&](Placement P, Side) {
    for (Index V : R.Nodes[P.Node].job(P.As).Reads) {
      Index Def = R.Values[V].Def;
      bool IsStage = Def != NoIndex && Def == Tup.On[OnFMA].Node;
      if (!IsStage && !is_contained(Clause->Latest, V) &&
          !is_contained(Ports, V))
        Ports.push_back(V);
    }
  });
  if (Ports.size() <= getMaxPortReads(2))
    return true;
  return Ports.size() <=
         getMaxPortReads(Clause->HasForcedWrite +
                         needsWrite(Clause->Latest[OnFMA], Tup) +
                         needsWrite(Clause->Latest[OnADD], Tup));
}

/// Also fills in Move::FAU and Move::Writes.
bool TupleSearch::isLegal(Move &M) const {
  const PlannedTuple &Tup = M.Tuple;
  static constexpr FAUDemand NoDemand;
  std::array<const FAUDemand *, 2> Demands = {&NoDemand, &NoDemand};
  bool MustEnd = Clause->FAU.size() + 1 == MaxTuples;
  bool HasFed = false;
  const Node *Awaited = nullptr;
  M.Writes = 0;
  for (Side S : BothSides) {
    Placement P = Tup.On[S];
    if (!P)
      continue;
    const Node &N = R.Nodes[P.Node];
    Demands[S] = &N.job(P.As).Forms.On[S].FAU;
    HasFed |= P.As == Role::Fed;
    if (P.As == Role::Feeder) {
      if (std::exchange(Awaited, &N))
        return false;
      continue;
    }
    MustEnd |= N.IsLast;
    M.Writes += N.ForcedWrite || needsWrite(N.Results[S], Tup);
  }
  if (HasFed != (From->Awaited != NoIndex) ||
      (MustEnd && (Awaited || M.Writes > MaxFinalWrites)))
    return false;
  // What a feeder starts, the next tuple must be able to finish.
  if (Awaited && Tup.On[OnADD] && Tup.On[OnADD].As != Role::Feeder &&
      ((Awaited->TakesMessagePlace &&
        R.Nodes[Tup.On[OnADD].Node].TakesMessagePlace) ||
       (Awaited->Whole.Forms.any().FAU.Relative && Demands[OnADD]->Relative)))
    return false;

  std::optional<FAUUse> FAU = Demands[OnFMA]->with(*Demands[OnADD]);
  if (!FAU || !hasEnoughPorts(Tup))
    return false;
  M.FAU = *FAU;
  if (Clause->FAU.size() < MaxConstants)
    return true;
  SmallVector<FAUUse, MaxTuples> All = Clause->FAU;
  All.push_back(M.FAU);
  if (M.Writes > MaxFinalWrites)
    All.emplace_back();
  return canEmbedConstants(All);
}

int TupleSearch::getCost(const Move &M) const {
  const Progress &Left = M.Left;
  int Path = 0;
  for (Side S : BothSides)
    if (Placement P = M.Tuple.On[S]; P && P.As != Role::Feeder)
      Path = std::max(Path, Facts[P.Node].Height[S]);
  for (Index N : Highest)
    if (none_of(M.Tuple.On, [&](Placement P) {
          return P.Node == N && P.As != Role::Feeder;
        })) {
      Path = std::max(Path, Facts[N].minHeight() + 1);
      break;
    }

  int Busier = std::max(Left.BoundLeft[OnFMA], Left.BoundLeft[OnADD]);
  int HalfTuples = std::max({2 * Path, 2 * Busier, Left.PlacesLeft});
  return BoundCost * HalfTuples + NodeCost * Left.PlacesLeft +
         BusierUnitCost * Busier +
         UrgencyCost * (Left.UrgencyLeft - TopUrgency * Left.NodesLeft) / 2 +
         Left.Penalty;
}

void TupleSearch::tryTuple(const Candidate &FMA, const Candidate &ADD) {
  Move M;
  M.Parent = Parent;
  M.Tuple = {{FMA.What, ADD.What}, Clause->FAU.empty()};
  M.Left = From->Left;
  M.Left.Penalty +=
      std::max(FMA.Penalty, ADD.Penalty) + M.Tuple.StartsClause * ClauseCost;
  bool HasFeeder = false;
  forEachPlacement(M.Tuple, [&](Placement P, Side) {
    if (P.As == Role::Feeder)
      HasFeeder = true;
    else
      M.Left.remove(Facts[P.Node]);
  });
  // Beside other work a feeder is free, and it opens the way for its node.
  M.Cost = getCost(M) - HasFeeder * NodeCost / 2;
  if ((Best.size() == Width && M.Cost >= Best.back().Cost) || !isLegal(M))
    return;
  if (M.Writes > MaxFinalWrites)
    M.Cost += M.Left.NodesLeft ? TwoWritesCost : 4 * (BoundCost + NodeCost);

  // Schedules of the same nodes would crowd out different ones.
  auto *Same = find_if(Best, [&](const Move &Other) {
    return Other.Left.Hash == M.Left.Hash &&
           (Other.Writes > MaxFinalWrites) == (M.Writes > MaxFinalWrites);
  });
  if (Same != Best.end()) {
    if (Same->Cost <= M.Cost)
      return;
    Best.erase(Same);
  }
  Best.insert(
      find_if(Best, [&](const Move &Other) { return Other.Cost > M.Cost; }), M);
  if (Best.size() > Width)
    Best.pop_back();
}

//===----------------------------------------------------------------------===//
// Taking a step
//===----------------------------------------------------------------------===//

void TupleSearch::place(State &S, Index N) const {
  auto AddLive = [&](Index First, int Count) {
    for (Index I = First; I < N; ++I)
      S.Live[I] += Count;
  };
  S.Nodes[N].Time = Time;
  AddLive(S.Frontier, Facts[N].NumDefs);
  const Node &Placed = R.Nodes[N];
  auto Release = [&](Index V) {
    const RegionValue &Value = R.Values[V];
    --S.UsersLeft[V];
    if (Value.IsLiveOut || Value.IsUndefined)
      return;
    auto Last = find_if(reverse(Value.Users),
                        [&](Index User) { return S.Nodes[User].Time < 0; });
    AddLive(Last == Value.Users.rend() ? S.Frontier : *Last, -1);
  };
  for_each(Placed.Whole.Reads, Release);
  for (Index V : Placed.Sent)
    if (!is_contained(Placed.Whole.Reads, V))
      Release(V);

  for (const Edge &Pred : Placed.Preds)
    if (Facts[Pred.Node].IsRemote && Pred.Limit == Delay::NextClause)
      S.AwaitedUpTo = std::max<int>(S.AwaitedUpTo, S.Nodes[Pred.Node].Time);
  for (const Edge &Succ : Placed.Succs)
    if (!--S.Nodes[Succ.Node].PredsLeft)
      makeReady(S, Succ.Node);
  while (S.Frontier != R.Nodes.size() && S.Nodes[S.Frontier].Time >= 0)
    ++S.Frontier;
}

void TupleSearch::apply(const Move &M, State &S) {
  History.emplace_back(S.History, M.Tuple);
  S.History = History.size() - 1;
  S.Left = M.Left;
  S.Awaited = NoIndex;

  OpenClause &Open = S.Clause;
  if (M.Tuple.StartsClause) {
    Open = OpenClause();
    Open.Start = Time;
  }
  Open.FAU.push_back(M.FAU);
  Open.MustEnd = Open.FAU.size() == MaxTuples;
  Open.Writes = M.Writes;
  Open.HasForcedWrite = false;
  for (Side Where : BothSides) {
    Placement P = M.Tuple.On[Where];
    Open.Latest[Where] =
        P && P.As != Role::Feeder ? R.Nodes[P.Node].Results[Where] : NoIndex;
  }

  forEachPlacement(M.Tuple, [&](Placement P, Side) {
    if (P.As == Role::Feeder) {
      S.Awaited = P.Node;
      return;
    }
    const Node &N = R.Nodes[P.Node];
    Open.HasMessage |= N.TakesMessagePlace;
    Open.HasRemote |= Facts[P.Node].IsRemote;
    Open.HasRelative |= N.Whole.Forms.any().FAU.Relative;
    Open.HasForcedWrite |= N.ForcedWrite.has_value();
    Open.MustEnd |= N.IsLast;
    place(S, P.Node);
  });
  erase_if(S.Ready, [&](Index N) { return S.Nodes[N].Time >= 0; });
}

Schedule TupleSearch::run() {
  Beam.push_back(getInitialState());
  for (;; ++Time) {
    auto Done = find_if(Beam, [](const State &S) {
      return !S.Left.NodesLeft && S.Clause.Writes <= MaxFinalWrites;
    });
    if (Done != Beam.end()) {
      Schedule Result(Time);
      int Step = Done->History;
      for (PlannedTuple &Tup : reverse(Result))
        std::tie(Step, Tup) = History[Step];
      return Result;
    }

    Best.clear();
    TopUrgency = Beam[0].Ready.empty() ? 0 : Facts[Beam[0].Ready[0]].Urgency;
    for (unsigned I = 0; I != Beam.size(); ++I)
      expand(I);
    assert(!Best.empty() && "the frontier always fits a new clause");

    // The last move to need a schedule takes it instead of a copy.
    Spare.resize(Best.size());
    for (auto [I, M] : enumerate(Best)) {
      unsigned Source = M.Parent;
      if (any_of(drop_begin(Best, I + 1),
                 [&](const Move &Later) { return Later.Parent == Source; }))
        Spare[I] = Beam[Source];
      else
        std::swap(Spare[I], Beam[Source]);
      apply(M, Spare[I]);
    }
    std::swap(Beam, Spare);
  }
}

Schedule Bifrost::searchTuples(const Region &R, unsigned Width, int MaxLive) {
  return TupleSearch(R, Width, MaxLive).run();
}

Schedule Bifrost::scheduleInOrder(const Region &R) {
  Schedule Result;
  for (auto [I, N] : enumerate(R.Nodes)) {
    Index Self = I;
    if (N.Split)
      Result.push_back({{Placement(), {Self, Role::Feeder}}, true});
    PlannedTuple &Tup = Result.emplace_back();
    Tup.StartsClause = !N.Split;
    Placement P = {Self, N.Split ? Role::Fed : Role::Whole};
    const UnitForms &Forms = N.job(P.As).Forms;
    // An equivalent has another operation, and is best left out of this.
    Operation Op = lookupInstrDesc(N.MI->getOpcode())->Op;
    auto IsOwn = [&](const UnitForm &Form) {
      return Form.exists() && lookupInstrDesc(Form.Inst.getOpcode())->Op == Op;
    };
    bool UsesFMA = IsOwn(Forms.On[OnFMA]) || !Forms.On[OnADD].exists();
    Tup.On[UsesFMA ? OnFMA : OnADD] = P;
    if (Forms.IsPair)
      Tup.On = {P, P};
    if (Forms.IsPair && !is_contained(N.Results, NoIndex))
      Result.emplace_back();
  }
  return Result;
}
