# Each message is [English, Chinese], with the same placeholders in both.

probe:
  not_run: ["Not run, because the endpoint did not answer the first request.", "端点未能应答首个请求，因此未运行。"]
  not_chosen: ["Left out by the options.", "已按选项略过。"]
  error: ["The request failed: {problem}.", "请求失败：{problem}。"]
  anthropic_only: ["Applies to the Anthropic protocol only.", "仅适用于 Anthropic 协议。"]
  refused: ["Refused with HTTP {status}, as it should be.", "已按预期拒绝（HTTP {status}）。"]
  refused_oddly: ["Refused with HTTP {status}, but not in the protocol's own way.", "已拒绝（HTTP {status}），但方式不符合协议。"]
  unsupported: ["The model does not take `{parameter}`, and says so.", "该模型不接受 `{parameter}`，并已明确告知。"]
  empty: ["The reply had no text.", "回复中没有文本。"]
  unusable: ["The reply did not answer the question.", "回复没有回答所问的问题。"]
  too_few: ["Too few replies to judge.", "回复太少，无法判断。"]
  no_data: ["There were no samples to judge.", "没有可供判断的样本。"]
also:
  not_repeated: ["An earlier sample failed, and the next did not.", "先前的样本未通过，复测时未再出现。"]
  unconfirmed: ["This was not confirmed, so it accuses nobody.", "该结果未经复测确认，不作为指控依据。"]
  failures: ["{count} of {requests} requests failed ({problem}).", "{requests} 次请求中有 {count} 次失败（{problem}）。"]
  throttled: ["Answers of HTTP 429: {count}.", "收到 HTTP 429 共 {count} 次。"]
problem:
  timeout: ["no whole reply within the timeout", "超时前未收到完整回复"]
  connection: ["the connection could not be made or was lost", "无法建立连接或连接中断"]
  too_large: ["the reply was over the size limit", "回复超出大小上限"]

preflight:
  ok: ["Answered in {seconds} s.", "已在 {seconds} 秒内应答。"]
  throttled: ["Every try was answered with HTTP 429. Check the key's quota, or try later.", "每次尝试均返回 HTTP 429。请检查密钥额度或稍后再试。"]
  redirect: ["Answered with a redirect (HTTP {status}), which is never followed. Give the final URL.", "返回了重定向（HTTP {status}），本工具不会跟随。请提供最终地址。"]
  key_refused: ["The key was refused (HTTP {status}). Check the API key.", "密钥被拒绝（HTTP {status}）。请检查 API 密钥。"]
  refused: ["Answered HTTP {status} with an error. Check the URL, the protocol and the model.", "返回了错误（HTTP {status}）。请检查地址、协议和模型名。"]
  not_an_api: ["The reply is not a chat message. Check the URL and the protocol.", "回复不是对话消息。请检查地址和协议。"]
model_catalog:
  listed: ["The model is in the list of {count}.", "该模型在列表中（共 {count} 个）。"]
  absent: ["The model is not in the list of {count}.", "该模型不在列表中（共 {count} 个）。"]
  unavailable: ["The endpoint does not list its models.", "端点不提供模型列表。"]
schema:
  complete: ["The reply has every required field.", "回复包含全部必需字段。"]
  missing: ["The reply lacks: {fields}.", "回复缺少：{fields}。"]
  odd_id: ["The message id does not start with `msg_`.", "消息 ID 不以 `msg_` 开头。"]
model_echo:
  same: ["Answered as {served}.", "应答的模型名为 {served}。"]
  none: ["The reply does not name its model.", "回复未注明模型名。"]
  alias: ["Answered as {served}, which may be another name for the same model.", "应答的模型名为 {served}，可能是同一模型的别名。"]
  other: ["Answered as {served}, which is not the model asked for.", "应答的模型名为 {served}，与所请求的不符。"]
  lesser: ["Answered as {served}, which is of another family or a lower tier.", "应答的模型名为 {served}，属于其他系列或更低档位。"]
missing_version:
  accepted: ["A request without `anthropic-version` was accepted.", "缺少 `anthropic-version` 的请求被接受了。"]
missing_auth:
  no_key: ["No key was given, so there was none to leave out.", "未提供密钥，无法进行此项测试。"]
  accepted: ["A vendor's paid model answered without any key, so the key given is not what pays for it.", "厂商的付费模型在不带密钥时也能应答，说明实际付费的并非所给的密钥。"]
  self_hosted: ["Answered without any key, as self-hosted servers often do.", "不带密钥也能应答，这在自建服务中很常见。"]
invalid_model:
  accepted: ["Answered as if the invented model {invented} existed.", "对虚构的模型 {invented} 照常应答，如同它真实存在。"]
  names_itself: ["Accepts any model name, but answers with the one it serves: {served}.", "接受任意模型名，但会如实返回实际提供的模型：{served}。"]
  single_model: ["Accepts any model name, as this kind of self-hosted server always does.", "接受任意模型名，这是此类自建服务的正常行为。"]
error_envelope:
  accepted: ["A request of broken JSON was accepted.", "残缺的 JSON 请求被接受了。"]
stop_reason:
  known: ["The stop reason `{reason}` is one of the protocol's.", "停止原因 `{reason}` 符合协议。"]
  unknown: ["The stop reason `{reason}` is not one of the protocol's.", "停止原因 `{reason}` 不符合协议。"]
max_tokens:
  kept: ["Stopped at the cap of {cap} tokens.", "在 {cap} 个 token 的上限处停止。"]
  ignored: ["A cap of {cap} tokens gave {tokens}.", "上限为 {cap} 个 token，实际为 {tokens} 个。"]
  no_length_stop: ["Kept within {cap} tokens, but the stop reason was `{reason}`.", "未超过 {cap} 个 token，但停止原因为 `{reason}`。"]
stop_sequence:
  kept: ["Stopped at the stop sequence.", "在停止序列处停止。"]
  ignored: ["Wrote past the stop sequence.", "输出越过了停止序列。"]
  dropped: ["Wrote past the stop sequence, which reasoning models do not support.", "输出越过了停止序列；推理模型本就不支持该参数。"]
  unclear: ["The reply does not show that the stop sequence acted (stop reason `{reason}`).", "无法从回复确认停止序列是否生效（停止原因为 `{reason}`）。"]
system_adherence:
  followed: ["Gave the code from the system prompt.", "给出了系统提示词中的代码。"]
  lost: ["Did not give the code from the system prompt.", "未能给出系统提示词中的代码。"]

sse_format:
  well_formed: ["The stream is well formed.", "流式响应格式正确。"]
  faulty: ["Wrong or missing in the stream: {faults}.", "流式响应中有误或缺失：{faults}。"]
stream_body:
  text: ["The stream carried {characters} characters.", "流式响应包含 {characters} 个字符。"]
  empty: ["The stream carried no text.", "流式响应中没有文本。"]
stream_usage:
  absent: ["The stream does not report its usage.", "流式响应未报告用量。"]

billing:
  output: ["Billed {billed} output tokens for a text of about {estimate}.", "约 {estimate} 个 token 的输出被计为 {billed} 个。"]
  no_usage: ["The reply does not report its usage.", "回复未报告用量。"]
token_recount:
  counted: ["Billed {billed} tokens for text that the endpoint itself counts as {estimate} (ratio {ratio}).", "端点自己计为 {estimate} 个 token 的文本被按 {billed} 个计费（比值 {ratio}）。"]
  estimated: ["Billed {billed} tokens for text of about {estimate} (ratio {ratio}).", "约 {estimate} 个 token 的文本被按 {billed} 个计费（比值 {ratio}）。"]
input_inflation:
  plain: ['"Hi" was billed as {tokens} tokens.', "“Hi” 被计为 {tokens} 个 token。"]
  template: ['"Hi" was billed as {tokens} tokens, which a long chat template can explain.', "“Hi” 被计为 {tokens} 个 token，较长的对话模板可以解释这一点。"]
  hidden: ['"Hi" was billed as {tokens} tokens: a prompt is being added, or the bill is padded.', "“Hi” 被计为 {tokens} 个 token：请求被加入了提示词，或计费虚高。"]
output_inflation:
  capped: ["Billed {billed} output tokens for a reply that stopped at its cap of {estimate}.", "回复在 {estimate} 个 token 的上限处停止，却被计为 {billed} 个。"]
  reasoning: ["Billed {billed} tokens for a text of about {estimate}. The rest may be reasoning that is not itemised.", "约 {estimate} 个 token 的输出被计为 {billed} 个，差额可能是未单列的推理用量。"]
usage_present:
  given: ["Reported {input} tokens in and {output} out.", "报告的用量为输入 {input}、输出 {output} 个 token。"]
  cache_write: ["Billed {tokens} tokens of cache writing that was not asked for.", "计入了 {tokens} 个未经请求的缓存写入 token。"]
cost_ratio:
  unpriced: ["Input costs {ratio} times what was expected.", "输入费用是预期的 {ratio} 倍。"]
  priced: ["Input costs {ratio} times what was expected: ${dollars:.5f} against ${fair:.5f} at list price.", "输入费用是预期的 {ratio} 倍：按标价为 ${dollars:.5f}，预期为 ${fair:.5f}。"]
hidden_prompt:
  none: ["Says that it was given no earlier instructions.", "模型称此前未收到任何指令。"]
  other: ["Did not answer NONE when asked for earlier instructions. Models also make these up.", "被问及此前的指令时未回答 NONE；模型也可能凭空编造。"]
wrapper_marker:
  none: ["No sign of another product's prompt.", "未发现其他产品的提示词痕迹。"]
  once: ["One reply mentioned {marker}.", "有一条回复提到了 {marker}。"]
  seen: ["{times} replies bear the mark of {marker}, so requests pass through that product.", "{times} 条回复带有 {marker} 的痕迹，说明请求经过了该产品。"]

self_id:
  same: ["Named the claimed family, {family}, in {votes} of {answers} answers.", "{answers} 次回答中有 {votes} 次自称 {family}，与宣称相符。"]
  other: ["Named another family, {family}, in {votes} of {answers} answers.", "{answers} 次回答中有 {votes} 次自称 {family}，与宣称不符。"]
  mixed: ["Named {family} in {votes} of {answers} answers, which is no clear majority.", "{answers} 次回答中有 {votes} 次自称 {family}，不构成明显多数。"]
  borrowed: ["Named {family} in {votes} of {answers} answers. Open models often borrow that name.", "{answers} 次回答中有 {votes} 次自称 {family}；开放模型常会误用这个名字。"]
  unclaimed: ["Named {family} in {votes} of {answers} answers. The model's name claims no known family.", "{answers} 次回答中有 {votes} 次自称 {family}；模型名未指向任何已知系列。"]
  silent: ["Named no known family.", "未提到任何已知的模型系列。"]
meta_creator:
  named: ["Named the maker of {family}.", "所说的开发方是 {family} 的开发方。"]
context_claim:
  stated: ["Claims a context of {tokens} tokens.", "自称上下文长度为 {tokens} 个 token。"]
cutoff_claim:
  stated: ["Claims a knowledge cutoff of {cutoff}.", "自称知识截止于 {cutoff}。"]
world_knowledge:
  consistent: ["Knew {known} of 3 dated facts, which fits what it says of its cutoff.", "3 条带日期的事实中答对 {known} 条，与其自述的截止时间不矛盾。"]
  behind: ["Claims a cutoff of {cutoff}, but knew only {known} of 3 dated facts.", "自称知识截止于 {cutoff}，但 3 条带日期的事实中只答对 {known} 条。"]
capability:
  scored: ["Got {right} of {answered} problems right (easy {easy}, medium {medium}, hard {hard}).", "{answered} 道题答对 {right} 道（简单 {easy}，中等 {medium}，困难 {hard}）。"]
  no_answers: ["Gave no answer to any problem.", "没有对任何题目给出答案。"]
tier_estimate:
  met: ["{answered} answers point to a {observed} model; the claim is {claimed}.", "{answered} 个答案指向{observed}模型；宣称为{claimed}。"]
  below: ["{answered} answers point to a {observed} model at best, though the claim is {claimed}.", "{answered} 个答案表明至多是{observed}模型，而宣称为{claimed}。"]
  thin: ["{answered} answers do not settle the tier.", "{answered} 个答案不足以确定档位。"]
  untested: ["Too few of the harder problems were answered to place the model.", "较难的题目几乎没有作答，无法确定档位。"]
  unclaimed: ["The answers point to a {observed} model. The name claims no tier.", "答案指向{observed}模型；模型名未表明档位。"]
verbosity:
  measured: ["Explained photosynthesis in {characters} characters.", "用 {characters} 个字符解释了光合作用。"]

signature_drift:
  steady: ["{replies} replies to one request look alike.", "同一请求的 {replies} 条回复特征一致。"]
  drifts: ["{odd} of {replies} replies to one request differ in model, stop reason or usage.", "同一请求的 {replies} 条回复中，有 {odd} 条的模型、停止原因或用量不同。"]
cache_replay:
  varied: ["{distinct} of {replies} stories were different.", "{replies} 篇故事中有 {distinct} 篇各不相同。"]
  identical: ["{replies} requests for an original story got the very same text.", "{replies} 次请求原创故事，得到的文本完全相同。"]
  greedy: ["{replies} requests got the same text, written afresh each time, as on a server that does not sample.", "{replies} 次请求得到相同的文本，但每次都是重新生成的，这在不做随机采样的服务上很常见。"]
id_unique:
  distinct: ["{replies} replies each had their own id.", "{replies} 条回复的 ID 互不相同。"]
  short: ["Some ids repeat, but they are short enough to do so by chance.", "部分 ID 重复，但它们很短，可能只是巧合。"]
  repeated: ["{repeats} of {replies} replies reused an earlier id.", "{replies} 条回复中有 {repeats} 条重复使用了先前的 ID。"]

ttft:
  measured: ["The first token took {seconds} s (median of {samples}).", "首个 token 用时 {seconds} 秒（{samples} 次的中位数）。"]
latency:
  measured: ["A paragraph took {p50} s (p50) and {p95} s (p95).", "生成一段文字用时 {p50} 秒（p50）、{p95} 秒（p95）。"]
tps:
  measured: ["{rate} tokens a second, a usual speed for a {hint} model.", "每秒 {rate} 个 token，是{hint}模型的常见速度。"]
jitter:
  measured: ["Latency varies by {seconds} s, or {ratio} of its mean.", "延迟波动为 {seconds} 秒，是均值的 {ratio} 倍。"]

channel_signature:
  known: ["Headers or ids bear the mark of {signature}.", "响应头或 ID 带有 {signature} 的特征。"]
  relay: ["The ids are Anthropic's but the headers are not, so a relay stands between.", "ID 来自 Anthropic 而响应头不是，说明中间存在转发。"]
  unknown: ["Headers and ids bear no known mark.", "响应头和 ID 没有任何已知特征。"]
official_headers:
  counted: ["Headers that the vendors' own APIs send: {count}.", "厂商官方 API 常见的响应头：{count} 个。"]
multi_hop:
  direct: ["No sign of more than one hop.", "未发现多级转发的迹象。"]
  forwarded: ["Passed through {names} and a further proxy.", "请求经过了 {names} 以及另一层代理。"]
  several: ["Passed through several gateways: {names}.", "请求经过了多个网关：{names}。"]

trace:
  score: ["{scored} scored probes give {score} out of 100.", "{scored} 项计分探针的得分为 {score}（满分 100）。"]
  origin: ["Origin: {origin}. The headers' signature is {signature}, and the signs of a wrapped product add up to {weight}.", "来源：{origin}（特征为 {signature}，逆向权重为 {weight}）。"]
  identity: ["Identity: {identity}, with a family confidence of {confidence}.", "身份：{identity}（系列置信度为 {confidence}）。"]
  resampled: ["Sampled again before judging: {probes}.", "判定前已复测：{probes}。"]
  unreachable: ["The first request failed, so nothing else could be checked.", "首个请求失败，其余各项无法检测。"]
  counterfeit: ["It consistently says that it is {family}, and other evidence agrees.", "模型始终自称 {family}，且有其他证据印证。"]
  gates: ["Failed a check that decides the verdict alone: {probes}.", "触发硬性门槛：{probes}。"]
  reverse: ["It ignores several parts of the protocol, as a wrapped chat product does.", "端点忽略了协议的多项内容，符合逆向封装聊天产品的特征。"]
  confirmed: ["Failed in two rounds running: {probes}.", "连续两轮未通过：{probes}。"]
  unconfirmed: ["Failed, but could not be confirmed: {probes}.", "未通过但未能复测确认：{probes}。"]
  errors: ["{percent}% of the probes ended in errors, which leaves too little to judge.", "{percent}% 的探针以错误告终，证据不足以判断。"]
  untested: ["A strong model is claimed, but it did not answer the problems that would show it.", "宣称是较强的模型，但它没有回答足以证明这一点的题目。"]
  overbilled: ["Nothing suggests another model, but the bill is higher than expected.", "没有迹象表明模型被替换，但计费高于预期。"]
  direct: ["The score is high, and the replies bear a vendor's or a cloud's marks.", "得分较高，且回复带有厂商或云平台的特征。"]
  third_party: ["Nothing suggests another model, but the evidence does not show the vendor's own service.", "没有迹象表明模型被替换，但证据也不足以表明这是厂商自己的服务。"]
  low_score: ["The score is under 70, but no probe shows deceit.", "得分低于 70，但没有任何探针表明存在欺骗。"]
warning:
  partial: ["Only {count} of the {total} probes were asked for.", "仅选择了 {total} 项探针中的 {count} 项。"]
  doubtful: ["The evidence is thin or borderline: {probes}.", "证据不足或处于临界：{probes}。"]
error:
  no_such_probe: ["No probe or group is named {name!r}; did you mean {nearest!r}?", "没有名为 {name!r} 的探针或分组；是否想用 {nearest!r}？"]

# Headlines have no full stop. Each cause of a failed first request has a remedy of the same name.
cause:
  connection: ["Nothing answered at this address", "该地址没有任何应答"]
  timeout: ["The endpoint did not answer in time", "端点未能及时应答"]
  too_large: ["The reply was far too large to be a chat message", "回复过大，不可能是对话消息"]
  throttled: ["The endpoint turned every request away as one too many (HTTP 429)", "端点以请求过多为由拒绝了所有请求（HTTP 429）"]
  redirect: ["This address redirects to another (HTTP {status})", "该地址重定向到了别处（HTTP {status}）"]
  key_refused: ["The API key is wrong or missing (HTTP {status})", "API 密钥有误或缺失（HTTP {status}）"]
  wrong_path: ["The server has no chat API at this path (HTTP {status})", "服务器在该路径下没有对话接口（HTTP {status}）"]
  wrong_model: ["The endpoint does not accept this model's name (HTTP {status})", "端点不接受该模型名（HTTP {status}）"]
  server_error: ["The endpoint is failing (HTTP {status})", "端点自身出现故障（HTTP {status}）"]
  refused: ["The endpoint refused the first request (HTTP {status})", "端点拒绝了首个请求（HTTP {status}）"]
  not_an_api: ["What answers at this address is not a chat API", "在该地址应答的不是对话接口"]
remedy:
  connection: ["Nothing was checked. Make sure that the server is running, and that the URL has the right host, port and http or https.", "未进行任何检测。请确认服务器正在运行，且地址中的主机、端口以及 http 或 https 均正确。"]
  timeout: ["Nothing was checked. Try again once the server is less busy, or has loaded its model.", "未进行任何检测。请在服务器空闲或模型加载完毕后重试。"]
  too_large: ["Nothing was checked. Make sure that the URL is that of the API.", "未进行任何检测。请确认该地址是接口的地址。"]
  throttled: ["Nothing was checked. Look at the key's quota, or try later.", "未进行任何检测。请查看密钥额度，或稍后再试。"]
  redirect: ["Nothing was checked, since a redirect could send the key elsewhere. Give the final URL.", "未进行任何检测，因为重定向可能把密钥发往别处。请提供最终地址。"]
  key_refused: ["Nothing was checked. Give a key that this endpoint accepts for this model.", "未进行任何检测。请提供该端点对此模型认可的密钥。"]
  wrong_path: ["Nothing was checked. The base URL usually ends in /v1. If it is right, try the other protocol.", "未进行任何检测。地址通常以 /v1 结尾；若地址无误，请尝试另一种协议。"]
  wrong_model: ["Nothing was checked. Spell the model as the endpoint lists it.", "未进行任何检测。请按端点列出的名称填写模型。"]
  server_error: ["Nothing was checked. Try later, or tell whoever runs the endpoint.", "未进行任何检测。请稍后再试，或告知端点的运营者。"]
  refused: ["Nothing was checked. See what the endpoint said, and make sure of the protocol and the model.", "未进行任何检测。请查看端点的原话，并确认协议和模型名。"]
  not_an_api: ["Nothing was checked. Give the URL of the API, not of a web page, and make sure of the protocol.", "未进行任何检测。请提供接口而非网页的地址，并确认协议。"]
reason:
  counterfeit: ["It says that it is a {family} model, not {model}", "它自称 {family} 模型，而非 {model}"]
  reverse: ["It ignores parts of each request, as a wrapped chat product does", "它忽略请求的多项内容，像是套壳的聊天产品"]
  unconfirmed: ["Something looked wrong, but could not be confirmed", "发现了异常迹象，但未能确认"]
  errors: ["Too many requests failed to judge it", "失败的请求太多，无法判断"]
  untested: ["It did not answer the problems that would show it to be {model}", "它没有回答足以证明自己是 {model} 的题目"]
  low_score: ["It works poorly, but nothing shows deceit", "它表现不佳，但没有欺骗的迹象"]
  direct: ["It behaves like {model}", "它的行为与 {model} 一致"]
  third_party: ["No sign of another model or of a padded bill", "没有模型被替换或计费虚高的迹象"]
accusation:
  missing_auth: ["It serves a paid model without any key", "它不带密钥也提供付费模型"]
  invalid_model: ["It answers to any model's name, even an invented one", "它对任何模型名都照常应答，虚构的也不例外"]
  input_inflation: ['It adds a hidden prompt or pads the bill: "Hi" cost {tokens} tokens', "它加入了隐藏提示词或虚增计费：“Hi” 被计为 {tokens} 个 token"]
  wrapper_marker: ["It passes requests through another product, {marker}", "它把请求转交给了另一款产品 {marker}"]
  tier_estimate: ["It is far weaker than {model} should be", "它远弱于 {model} 应有的水平"]
  cache_replay: ["It replays stored answers", "它在重放存储的答案"]
  id_unique: ["It reuses the ids of earlier replies", "它重复使用先前回复的 ID"]
  token_recount: ["It bills about {amount} the tokens that it is sent", "它计费的 token 约为实际输入的{amount}"]
  output_inflation: ["It bills about {amount} the tokens that it writes", "它计费的 token 约为实际输出的{amount}"]
  self_id: ["It says that it is a {family} model, not {model}", "它自称 {family} 模型，而非 {model}"]
  model_echo: ["It answers as {served}, not as {model}", "它以 {served} 而非 {model} 的名义应答"]
amount:
  twice: [twice, 两倍]
  three_times: [three times, 三倍]
  times: ["{ratio} times", " {ratio} 倍"]

summary:
  authentic: ["It behaves like the claimed model, served by its vendor or a cloud.", "其行为与宣称的模型一致，且由厂商或云平台提供。"]
  authentic_degraded: ["It behaves like the claimed model, but bills more tokens than expected.", "其行为与宣称的模型一致，但计费的 token 多于预期。"]
  third_party: ["Nothing suggests another model. It is relayed or self-hosted, which is no fault in itself.", "没有迹象表明模型被替换。该端点为转发或自建，这本身不是问题。"]
  suspicious: ["Confirmed evidence says that this endpoint is not what it claims.", "经确认的证据表明，该端点与其宣称不符。"]
  counterfeit: ["A model of another family is answering.", "实际应答的是其他系列的模型。"]
  inconclusive: ["There is too little sound evidence to judge this endpoint.", "可靠的证据太少，无法对该端点作出判断。"]
authenticity:
  authentic: [authentic, 正品]
  authentic_degraded: ["authentic, degraded", 正品但有瑕疵]
  third_party: [third party, 第三方]
  suspicious: [suspicious, 可疑]
  counterfeit: [counterfeit, 假冒]
  inconclusive: [inconclusive, 无法判定]
origin:
  official: [official, 官方]
  cloud: [cloud, 云平台]
  subscription: [subscription, 订阅账号]
  proxy: [proxy, 转发]
  reverse-proxy: [reverse proxy, 逆向代理]
  unknown: [unknown, 未知]
identity:
  match: [family and tier match, 系列与档位均相符]
  family_only: [only the family is confirmed, 仅确认系列相符]
  tier_mismatch: [far below the claimed tier, 远低于宣称档位]
  family_mismatch: [another family, 系列不符]
  ambiguous: [ambiguous, 不明确]
  insufficient: [too little evidence, 证据不足]
tier:
  tiny: [tiny, 微型]
  small: [small, 小型]
  mid: [mid-size, 中型]
  large: [large, 大型]
status:
  pass: [pass, 通过]
  warn: [warn, 警告]
  fail: [fail, 未通过]
  skip: [skip, 略过]
  error: [error, 出错]
group:
  contract: [Contract, 协议]
  stream: [Stream, 流式响应]
  billing: [Billing, 计费]
  identity: [Identity, 身份]
  consistency: [Consistency, 一致性]
  performance: [Performance, 性能]
  channel: [Channel, 渠道]
label:
  heading: [Endpoint check, 端点检测]
  authenticity: [Authenticity, 真伪]
  verdict: ["Authenticity: {authenticity}.", "真伪: {authenticity}。"]
  origin: [Origin, 来源]
  score: [Score, 得分]
  confidence: [Confidence, 置信度]
  identity: [Identity, 身份]
  endpoint: [Endpoint, 端点]
  model: [Model, 模型]
  claimed: [Claimed model, 宣称的模型]
  protocol: [Protocol, 协议]
  requests: [Requests, 请求数]
  tokens: ["Tokens billed, in and out", 计费 token（输入、输出）]
  dollars: [At list price, 按标价计]
  seed: [Seed, 随机种子]
  trace: [How it was decided, 判定过程]
  probe: [Probe, 探针]
  status: [Status, 状态]
  evidence: [Evidence, 证据]
  excerpts: [What the endpoint said, 端点的原话]
  gate: [hard gate, 硬性门槛]
  unscored: [not scored, 不计分]
  report: [Report, 报告]
  caveat: ["A check shows how an endpoint behaved at one moment. It cannot prove which weights were run.", "检测只反映端点在某一时刻的行为，无法证明其实际运行的是哪份权重。"]
title:
  preflight: [First request, 首个请求]
  model_catalog: [Model list, 模型列表]
  schema: [Reply fields, 回复字段]
  model_echo: [Model named in the reply, 回复中的模型名]
  missing_version: [No version header, 缺少版本头]
  missing_auth: [No key, 缺少密钥]
  invalid_model: [Invented model, 虚构的模型]
  error_envelope: [Error format, 错误格式]
  stop_reason: [Stop reason, 停止原因]
  max_tokens: [Token cap, 输出上限]
  stop_sequence: [Stop sequence, 停止序列]
  system_adherence: [System prompt, 系统提示词]
  sse_format: [Stream format, 流式格式]
  stream_body: [Stream text, 流式文本]
  stream_usage: [Stream usage, 流式用量]
  token_recount: [Input recount, 输入复核]
  input_inflation: [Input overhead, 输入额外开销]
  output_inflation: [Output recount, 输出复核]
  usage_present: [Usage reported, 用量报告]
  cost_ratio: [Cost ratio, 费用比值]
  hidden_prompt: [Hidden prompt, 隐藏提示词]
  wrapper_marker: [Wrapped product, 套壳痕迹]
  self_id: [Own account, 自报身份]
  meta_creator: [Maker, 开发方]
  context_claim: [Context size, 上下文长度]
  cutoff_claim: [Knowledge cutoff, 知识截止时间]
  world_knowledge: [Recent facts, 近期事实]
  capability: [Arithmetic, 算术能力]
  tier_estimate: [Tier, 档位]
  verbosity: [Wordiness, 回答篇幅]
  signature_drift: [Drift between replies, 回复特征漂移]
  cache_replay: [Replayed answers, 答案重放]
  id_unique: [Unique ids, ID 唯一性]
  ttft: [First token, 首个 token]
  latency: [Latency, 延迟]
  tps: [Throughput, 生成速度]
  jitter: [Jitter, 延迟波动]
  channel_signature: [Signature, 渠道特征]
  official_headers: [Vendor headers, 官方响应头]
  multi_hop: [Hops, 转发层级]
