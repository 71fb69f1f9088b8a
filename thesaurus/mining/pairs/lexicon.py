"""Words that technical writing uses as opposites, or in place of one another."""

from itertools import combinations, product

from thesaurus.keys import term_key

# Each word on one side of a colon is the opposite of each on the other.
_OPPOSITES = """
    upper,top:lower,bottom left:right front,forward:rear,back,backward,reverse anterior:posterior
    inner,inside,internal,interior:outer,outside,external,exterior input:output inlet:outlet
    intake:exhaust entrance,entry:exit ingress:egress inflow:outflow influx:efflux import:export
    high:low maximum,maximal,max:minimum,minimal,min large,big:small
    long:short wide,broad:narrow thick:thin heavy:light deep:shallow strong:weak
    hot,warm:cold,cool heating:cooling heater:cooler fast,rapid:slow hard:soft wet:dry bright:dark
    positive:negative anode:cathode anodic:cathodic anion:cation anionic:cationic acidic:basic
    proximal:distal near:far upstream:downstream uplink:downlink up:down upward:downward
    inward:outward horizontal:vertical longitudinal:transverse dorsal:ventral superior:inferior
    male:female man:woman convex:concave clockwise:counterclockwise open:closed opening:closing
    transmit:receive transmitter,sender:receiver transmission:reception transmitting:receiving
    transmitted:received encoder:decoder encoding:decoding encryption:decryption read:write
    charge:discharge charging:discharging start,beginning:end,stop starting:ending initial:final
    increase,rise:decrease,reduction,fall rising:falling
    gain:loss leading:trailing acceleration:deceleration presence:absence
    expansion:contraction tensile:compressive oxidation:reduction oxidizing:reducing true:false
    donor:acceptor,recipient agonist:antagonist activator:inhibitor activation:inhibition
    hydrophilic:hydrophobic hydrophilicity:hydrophobicity active:passive static:dynamic
    analog:digital wired:wireless local:global,remote public:private major:minor coarse:fine
    acute:chronic benign:malignant endogenous:exogenous intracellular:extracellular early:late
    natural:synthetic,artificial odd:even master:slave parent:child success:failure indoor:outdoor
    foreground:background upregulation:downregulation adsorption:desorption insertion:deletion
    systolic:diastolic inhalation:exhalation flexion:extension manual:automatic absolute:relative
    homogeneous:heterogeneous transparent:opaque rigid:flexible advantage:disadvantage,drawback
    上:下 上部:下部,底部 上側:下側 上方:下方 上端:下端 上面:下面,底面 上限:下限 上流:下流 上層:下層
    上段:下段 上位:下位 上り:下り 上昇:下降,低下,降下 左:右 左側:右側 左方:右方 左折:右折 左端:右端
    前:後 前方:後方 前部:後部 前側:後側 前端:後端 前面:後面,背面 前輪:後輪 前進:後退,後進 前段:後段
    先端:基端,後端 先行:後続 フロント:リア,リヤ 内:外 内側:外側 内部:外部 内周:外周 内面:外面
    内径:外径 内壁:外壁 内輪:外輪 内層:外層 車内:車外 屋内:屋外 室内:室外 表面:裏面 正面:背面
    入力:出力 入口:出口 流入:流出 入射:出射 吸気,給気:排気 吸入,吸込:吐出 搬入:搬出 入庫:出庫
    導入,供給:排出 送信:受信 発光:受光 送電:受電 充電:放電 高:低 高温:低温 高圧:低圧 高速:低速
    大:小 最大:最小 最高:最低 長:短 大径:小径 大型:小型 拡大:縮小 増加,増大:減少 加速:減速
    加速度:減速度 加熱:冷却 加圧:減圧 昇圧:降圧 膨張:収縮,圧縮 正:負 正極:負極 陽極:陰極 陽:陰
    アノード:カソード アニオン:カチオン 酸性:塩基性,アルカリ性 酸化:還元 親水:疎水 吸着:脱着,脱離
    吸収:放散,放出 発熱:吸熱 開:閉 開放:閉鎖,閉塞 開始:終了,停止 始点:終点 オン:オフ on:off 凸:凹
    凸部:凹部 凸面:凹面 雄:雌 縦:横 水平:垂直,鉛直 固定:可動 自動:手動 正常:異常 有効:無効 主:副
    メイン:サブ 有線:無線 直流:交流 直列:並列 アナログ:デジタル 符号化,暗号化:復号,復号化 自:他
    自車:他車 乗車:降車 点灯:消灯 許可:禁止 接近:離間 近位:遠位 絶対:相対 静的:動的 リッチ:リーン
    ハイ:ロー プラス:マイナス 加算:減算 奇数:偶数 成功:失敗 昼間:夜間 出発:到着 駆動:従動
"""
# Each group's words mean nearly the same inside a compound.
_ALIKE = """
    device,apparatus,unit,module,system,equipment,means,assembly,mechanism
    method,process,technique,procedure,approach,scheme,strategy,methodology
    portion,part,section,region,area,zone element,member,component circuit,circuitry
    material,substance,compound,agent data,information speed,velocity position,location
    disease,disorder therapy,treatment cancer,tumor,carcinoma group,moiety,radical layer,film
    outer,external,exterior,outside inner,internal,interior,inside upper,top lower,bottom
    rear,back surface,face period,interval,duration size,dimension strength,intensity
    property,characteristic amount,quantity optical,light heat,thermal storage,memory
    装置,部,手段,ユニット,システム,機構,器,機,機器,デバイス,モジュール,設備 方法,法,手法,方式
    工程,ステップ,処理,プロセス 情報,データ 検出,検知 判定,判断,判別 算出,演算,計算 測定,計測
    記憶,格納 撮像,撮影 画像,映像 領域,エリア,範囲 材,材料,部材,剤 部,部分,部位 車,車両 層,膜
    経路,ルート 運転者,ドライバ 警報,警告 報知,通知 周辺,周囲 操舵,ステアリング 制動,ブレーキ
    二酸化炭素,CO2,炭酸ガス 孔,穴 路,通路,流路 管,配管 液,溶液 溶媒,溶剤 角,角度 圧,圧力 度,度合い
"""
NEGATIONS = ("non", "un", "in", "im", "ir", "dis", "de", "非", "不", "無", "未")

Wording = dict[str, set[str]]  # for a key, the keys that stand in some relation to it


def both_ways(pairs: "list[tuple[str, str]]") -> Wording:
    found: Wording = {}
    for a, b in pairs:
        found.setdefault(a, set()).add(b)
        found.setdefault(b, set()).add(a)
    return found


def _keys(words: str) -> list[str]:
    return [term_key(word) for word in words.split(",")]


OPPOSITES = both_ways(
    [(a, b) for entry in _OPPOSITES.split() for a, b in product(*map(_keys, entry.split(":")))]
)
ALIKE = both_ways([pair for group in _ALIKE.split() for pair in combinations(_keys(group), 2)])
